// Records the depths that a sweep finds, and holds back those that other layers put off.
#pragma once

#include "solver/retrograde/depths/held_columns.hpp"
#include "solver/retrograde/depths/logged_depths.hpp"
#include "solver/retrograde/steps.hpp"
#include "solver/retrograde/sweep/sweep.hpp"

namespace morris {

template <class Depth>
class DepthLevels final : public Levels {
 public:
  /// `placed_wins` has the depth of the loss that the winner's best placement leads to, or no memory if there
  /// is none.
  DepthLevels(const StepShape& shape, const DepthLayer<Depth>& placed_wins, int last_due)
      : shape_(shape),
        placed_wins_(placed_wins),
        last_due_(last_due),
        rows_(shape.rows.size(), {.next_win = placed_wins.depths != nullptr ? 1 : never}),
        held_(shape.rows.size() * shape.sizes.count()),
        log_(shape) {
    for (const int size : shape.sizes) {
      for_each_column(shape.variables, size, [&](Column column) { columns_[size].push_back(column); });
      packings_[size] = Packing(shape.variables, size);
    }
  }

  /// Takes the least depth that each column of one size can have, and holds the column back until that level.
  /// The columns that can be lost at any depth go straight into `open`.
  void hold(std::uint32_t row, int size, const Depth* least, Word* open) {
    const Kernels& kernels = shape_.context.kernels;
    const std::span<const Column> all = columns_[size];
    const std::size_t words = packings_[size].packed_words;
    auto& [bits, columns, scratch] = workspaces_.mine();
    bits.resize(2 * words);
    columns.resize(all.size());
    scratch.levels.resize(all.size());
    kernels.depths<Depth>().compare(least, all.size(), 0, bits.data());
    kernels.depths<Depth>().compare(least, all.size(), not_won<Depth>, bits.data() + words);
    kernels.packing.deposit(bits.data(), 1, packings_[size], open);

    std::size_t count = 0;
    for (std::size_t word = 0; word < words; ++word) {
      const Word in_row = all_bits >> (64 - std::min<std::size_t>(64, all.size() - 64 * word));
      for (Word left = in_row & ~bits[word] & ~bits[words + word]; left != 0; left &= left - 1) {
        const std::size_t place = 64 * word + std::countr_zero(left);
        columns[count] = all[place];
        scratch.levels[count++] = least[place];
      }
    }
    HeldColumns& own = held(row)[(shape_.sizes & Sizes::below(size)).count()];
    own = HeldColumns({columns.data(), count}, scratch);
    rows_[row].next_opening = std::min(rows_[row].next_opening, own.next_level());
  }

  [[nodiscard]] const LossLog& log() const { return log_; }
  [[nodiscard]] const Packings& packings() const { return packings_; }

  bool goes_on_after(int level) override { return level < last_due_; }
  [[nodiscard]] bool is_due(std::uint32_t row, int level) const override {
    return rows_[row].next_opening == level || rows_[row].next_win == level;
  }
  std::size_t list_due_wins(std::uint32_t row, int level, Column* columns) override {
    if (rows_[row].next_win != level) return 0;
    const auto due = static_cast<Depth>(level - 1);
    std::size_t found = 0;
    Depth next = not_won<Depth>;
    for (const int size : shape_.sizes) {
      found += shape_.context.kernels.depths<Depth>().list_due(placed_wins_.part(row, size), columns_[size],
                                                               due, next, columns + found);
    }
    rows_[row].next_win = next == not_won<Depth> ? never : next + 1;
    return found;
  }

  std::size_t list_openings(std::uint32_t row, int level, Column* columns) override {
    int& next = rows_[row].next_opening;
    if (next != level) return 0;
    for (const HeldColumns& some : held(row)) {
      if (some.next_level() == level) some.prefetch();
    }
    Column* end = columns;
    next = never;
    for (HeldColumns& some : held(row)) {
      if (some.next_level() == level) end = some.release(end);
      next = std::min(next, some.next_level());
    }
    return end - columns;
  }

  [[nodiscard]] bool lists_changes() const override { return false; }
  void note_losses(std::uint32_t row, int level, std::span<const Column> columns,
                   const Word* table) override {
    // A win one move deeper must fit as well.
    if (level + 1 >= not_won<Depth>) throw DepthOverflow();
    table != nullptr ? log_.add(row, level, table) : log_.add(row, level, columns);
  }

 private:
  static constexpr int never = HeldColumns::never;

  struct RowState {
    int next_opening = never;
    int next_win = never;
  };

  struct Workspace {
    std::vector<Word> bits;
    std::vector<Column> columns;
    HeldColumns::Scratch scratch;
  };

  [[nodiscard]] std::span<HeldColumns> held(std::uint32_t row) {
    return std::span(held_).subspan(std::size_t{row} * shape_.sizes.count(), shape_.sizes.count());
  }

  const StepShape& shape_;
  DepthLayer<Depth> placed_wins_;
  int last_due_;
  std::vector<RowState> rows_;
  std::vector<HeldColumns> held_;
  std::array<std::vector<Column>, max_pieces + 1> columns_;
  Packings packings_;
  PerThread<Workspace> workspaces_;
  LossLog log_;
};

}  // namespace morris
