// The optimal moves of many positions.
#pragma once

#include "db/arrays/rows.hpp"
#include "db/probe/prober.hpp"

namespace morris {

/// The moves that keep the `values` that `decide_rows` gives. `Keep::plies` throws MissingTable for a win or
/// a loss without a depth, unless `guided` lets a pack's guides stand in for depths.
MoveLists optimal_lists(Prober& prober, PositionRows rows, const ValueRows& values, Keep keep,
                        bool guided = false);

}  // namespace morris
