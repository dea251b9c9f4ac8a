#include "db/verify/within_row.hpp"

namespace morris {

template <class Cell>
std::span<const PickedWindow<Cell>> WithinRow<Cell>::change(Column lost, Column gained) const {
  Listed& listed = listed_[(lost.greatest() + 1) * choices + gained.greatest() + 1];
  std::call_once(listed.once, [&] { listed.windows = list(lost, gained); });
  return listed.windows;
}

// A change keeps the order of the columns, so a vector's picks seldom need more than two windows.
template <class Cell>
std::vector<PickedWindow<Cell>> WithinRow<Cell>::list(Column lost, Column gained) const {
  constexpr std::size_t lanes = vector_cells<Cell>;
  const SplitSum rank = after_.rank();
  std::vector<PickedWindow<Cell>> windows;
  for (std::size_t word = 0; word < before_.words(); ++word) {
    const std::uint64_t in_the_way = gained.empty() ? 0 : before_.having(gained.least())[word];
    for_each_bit(word, before_.having_all(lost, word) & ~in_the_way, [&](std::size_t column) {
      const auto to = static_cast<std::uint32_t>(column - column % lanes);
      const std::uint32_t from = rank(before_.sets()[column] ^ lost ^ gained);
      if (windows.empty() || windows.back().window.to != to || from - windows.back().window.from >= lanes)
        windows.push_back({{to, from}, {}});
      windows.back().picks.set(column - to, from - windows.back().window.from);
    });
  }
  windows.shrink_to_fit();
  return windows;
}

template class WithinRow<std::uint8_t>;
template class WithinRow<std::uint16_t>;

}  // namespace morris
