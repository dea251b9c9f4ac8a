#include "solver/retrograde/depths/depth_levels.hpp"

#include "solver/retrograde/depths/depth_steps.hpp"

namespace morris {

template <class Depth>
DepthLevels<Depth>::DepthLevels(const StepShape& shape, const DepthLayer<Depth>& placed_wins, int last_due)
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

template <class Depth>
void DepthLevels<Depth>::hold(std::uint32_t row, int size, const Depth* least, Word* open) {
  const Kernels& kernels = shape_.context.kernels;
  const std::span<const Column> all = columns_[size];
  const std::size_t words = packings_[size].packed_words;
  auto& [bits, depths, columns, scratch] = workspaces_.mine();
  bits.resize(2 * words);
  depths.resize(all.size() + slack);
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

template <class Depth>
std::size_t DepthLevels<Depth>::list_due_wins(std::uint32_t row, int level, Column* columns) {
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

template <class Depth>
std::size_t DepthLevels<Depth>::list_openings(std::uint32_t row, int level, Column* columns) {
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

template <class Depth>
void DepthLevels<Depth>::note_losses(std::uint32_t row, int level, std::span<const Column> columns,
                                     const Word* table) {
  // A win one move deeper must fit as well.
  if (level + 1 >= not_won<Depth>) throw DepthOverflow();
  table != nullptr ? log_.add(row, level, table) : log_.add(row, level, columns);
}

template class DepthLevels<std::uint8_t>;
template class DepthLevels<std::uint16_t>;

}  // namespace morris
