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
  [[nodiscard]] std::span<const PickedWindow<Cell>> change(Column lost, Column gained) const;

 private:
  struct Listed {
    std::once_flag once;
    std::vector<PickedWindow<Cell>> windows;
  };

  [[nodiscard]] std::vector<PickedWindow<Cell>> list(Column lost, Column gained) const;

  static constexpr std::size_t choices = max_points + 1;

  const RowColumns& before_;
  const RowColumns& after_;
  mutable std::vector<Listed> listed_{choices * choices};
};

extern template class WithinRow<std::uint8_t>;
extern template class WithinRow<std::uint16_t>;

}  // namespace morris
