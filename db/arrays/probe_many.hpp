// Values and optimal moves of many positions.
#pragma once

#include "db/arrays/rows.hpp"
#include "db/probe/prober.hpp"

namespace morris {

struct Labels {
  /// Under a move limit, the column of plies holds the plies to a capture.
  ValueRows values;
  MoveLists optimal;
};

/// The values and the optimal moves of positions between turns. `Keep::plies` throws MissingTable for a win
/// or a loss without a depth, unless `guided` lets a pack's guides stand in for depths.
Labels label(Prober& prober, std::size_t count, const PositionAt& position_at, Keep keep,
             bool guided = false);

}  // namespace morris
