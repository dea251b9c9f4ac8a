// Works out how the symmetry of a link reorders a row of depths.
#pragma once

#include <unordered_map>

#include "solver/retrograde/rows/columns.hpp"
#include "solver/retrograde/rows/row.hpp"

namespace morris {

/// One thread's tools. A result lasts until the next.
class Reorderings {
 public:
  explicit Reorderings(const Board& board) : low_points_(first_points(board.low_points())) {}

  /// Lists the columns of the link's source in the order of the target's. `shared` lays out the columns that
  /// both rows have, over the points that are free in both.
  Reordering of(const Row& row, const Link& link, const Columns& shared, const Columns& source);

 private:
  const std::uint8_t* places_for(std::span<const Column> low_variables, int source_low);

  Bitboard low_points_;
  /// Few distinct renamings of the low variables occur.
  std::unordered_map<std::uint64_t, std::vector<std::uint8_t>> places_;
  std::vector<Column> lower_ = std::vector<Column>(bit(max_points / 2));
  std::vector<Column> upper_ = lower_;
};

}  // namespace morris
