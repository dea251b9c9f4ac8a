// Where a change to the loser's pieces takes each column. That is the same in every row, so it is listed
// once.
#pragma once

#include <mutex>

#include "db/verify/lanes.hpp"
#include "db/verify/row_columns.hpp"

namespace morris {

/// Safe to share between threads.
template <class Cell>
class WithinRow {
 public:
  /// Takes the columns before the change and after it, which must outlive this object.
  WithinRow(const RowColumns& before, const RowColumns& after) : before_(before), after_(after) {}

  /// Each column that has `lost` and lacks `gained` picks the one that it becomes. Either is one variable, or
  /// none.
  [[nodiscard]] std::span<const PickedWindow<Cell>> change(Column lost, Column gained) const {
    Listed& listed = listed_[(lost.greatest() + 1) * choices + gained.greatest() + 1];
    std::call_once(listed.once, [&] { listed.windows = list(lost, gained); });
    return listed.windows;
  }

 private:
  struct Listed {
    std::once_flag once;
    std::vector<PickedWindow<Cell>> windows;
  };

  /// A change keeps the order of the columns, so a vector's picks seldom need more than two windows.
  [[nodiscard]] std::vector<PickedWindow<Cell>> list(Column lost, Column gained) const {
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

  static constexpr std::size_t choices = max_points + 1;

  const RowColumns& before_;
  const RowColumns& after_;
  mutable std::vector<Listed> listed_{choices * choices};
};

}  // namespace morris
