// The values of many positions.
#pragma once

#include "db/arrays/rows.hpp"
#include "db/probe/prober.hpp"

namespace morris {

/// What stands in the column of outcomes for a row whose value is yet to be found.
inline constexpr std::int8_t undecided = 2;

/// Finds the value of each row that is `undecided`. The rows must be valid. Under a move limit, the column of
/// plies gets the plies to a capture.
void decide_rows(Prober& prober, PositionRows rows, ValueRows& values);

}  // namespace morris
