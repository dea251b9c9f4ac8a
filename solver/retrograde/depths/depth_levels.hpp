// Records the depths that a sweep finds, and holds back those that other layers put off.
#pragma once

#include <algorithm>
#include <type_traits>

#include "solver/retrograde/depths/depth_steps.hpp"
#include "solver/retrograde/sweep/sweep.hpp"

namespace morris {

/// The depths of all sizes of a layer, a row's parts side by side.
template <class Depth>
class DepthLayer {
 public:
  DepthLayer(int variables, Sizes sizes) {
    for (int size = 0; size <= max_pieces; ++size) {
      starts_[size + 1] = starts_[size] + (sizes.has(size) ? (binomial(variables, size) + 63) / 64 * 64 : 0);
    }
  }

  Depth* depths = nullptr;

  [[nodiscard]] std::size_t stride() const { return starts_.back(); }
  [[nodiscard]] Depth* part(std::size_t row, int size) const {
    return depths + row * stride() + starts_[size];
  }
  /// Where a column lies in its row.
  [[nodiscard]] std::uint32_t place(Column column) const {
    const auto [rank, size] = rank_and_size(column.bits());
    return starts_[size] + rank;
  }

 private:
  std::array<std::uint32_t, max_pieces + 2> starts_{};
};

template <class Depth>
class DepthLevels final : public Levels {
 public:
  /// `losses` starts with the least depth that each column can have. `placed_wins` has the depth of the loss
  /// that the winner's best placement leads to, or no memory if there is none.
  DepthLevels(const StepShape& shape, const DepthLayer<Depth>& losses, const DepthLayer<Depth>& placed_wins,
              int last_due)
      : shape_(shape),
        losses_(losses),
        placed_wins_(placed_wins),
        last_due_(last_due),
        rows_(shape.rows.size()) {
    if (placed_wins.depths == nullptr) return;
    for (RowState& row : rows_) row.next_win = 1;
    for (const int size : shape.sizes) {
      for_each_column(shape.variables, size, [&](Column column) { columns_[size].push_back(column); });
    }
  }

  bool goes_on_after(int level) override { return level < last_due_; }

  [[nodiscard]] bool is_due(std::uint32_t row, int level) const override {
    return rows_[row].next_loss == level || rows_[row].next_win == level;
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

  std::size_t settle(std::uint32_t row, int level, Column* columns, std::size_t count) override {
    // A win one move deeper must fit as well.
    if (count > 0 && level + 1 >= not_won<Depth>) throw DepthOverflow();
    RowState& state = rows_[row];
    Depth* const depths = losses_.part(row, 0);
    std::size_t lost = 0;
    for (std::size_t first = 0; first < count; first += batch) {
      // The depths are far out in memory, so a batch of them is asked for before any is used.
      const std::size_t size = std::min(batch, count - first);
      std::array<std::uint32_t, batch> places;  // NOLINT(*-member-init): only those set below are read
      for (std::size_t i = 0; i < size; ++i) {
        places[i] = losses_.place(columns[first + i]);
        __builtin_prefetch(depths + places[i], 1);
      }
      std::array<Waiting, batch> late;  // NOLINT(*-member-init): likewise
      std::size_t late_count = 0;
      for (std::size_t i = 0; i < size; ++i) {
        const Column column = columns[first + i];
        const Depth depth = std::max(depths[places[i]], static_cast<Depth>(level));
        depths[places[i]] = depth;
        columns[lost] = column;
        late[late_count] = Waiting{depth} << max_points | column.bits();
        lost += depth == level ? 1 : 0;
        late_count += depth == level ? 0 : 1;
      }
      for (const Waiting waiting : std::span(late.data(), late_count))
        state.next_loss = std::min(state.next_loss, due_at(waiting));
      state.waiting.insert(state.waiting.end(), late.data(), late.data() + late_count);
    }
    return state.next_loss == level ? lost + release(state, level, columns + lost) : lost;
  }

 private:
  /// A column in the low 24 bits, and in those above them the level at which it is lost.
  using Waiting = std::conditional_t<sizeof(Depth) == 1, std::uint32_t, std::uint64_t>;

  static constexpr int never = std::numeric_limits<int>::max();
  static constexpr std::size_t batch = 256;

  struct RowState {
    /// Columns whose slides are all refuted, but whose best capture or placement holds out longer.
    std::vector<Waiting> waiting;
    int next_loss = never;
    int next_win = never;
  };

  static int due_at(Waiting waiting) { return static_cast<int>(waiting >> max_points); }

  static std::size_t release(RowState& state, int level, Column* columns) {
    std::size_t released = 0;
    std::size_t kept = 0;
    int next = never;
    for (const Waiting waiting : state.waiting) {
      const bool due = due_at(waiting) == level;
      columns[released] = Column(static_cast<std::uint32_t>(waiting)) & Column::below(max_points);
      state.waiting[kept] = waiting;
      released += due ? 1 : 0;
      kept += due ? 0 : 1;
      next = std::min(next, due ? never : due_at(waiting));
    }
    state.next_loss = next;
    state.waiting.resize(kept);
    if (kept <= state.waiting.capacity() / 4) state.waiting.shrink_to_fit();
    return released;
  }

  const StepShape& shape_;
  DepthLayer<Depth> losses_;
  DepthLayer<Depth> placed_wins_;
  int last_due_;
  std::vector<RowState> rows_;
  std::array<std::vector<Column>, max_pieces + 1> columns_;
};

}  // namespace morris
