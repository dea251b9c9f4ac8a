// Values and optimal moves of many positions.
#pragma once

#include "db/arrays/rows.hpp"
#include "db/probe/prober.hpp"

namespace morris {

struct Labels {
  /// As the prober gives them: under a move limit, their plies are those to a capture.
  ValueRows values;
  MoveLists optimal;
};

/// For positions between turns. `Keep::plies` throws MissingTable for a win or a loss without a depth, unless
/// it may be `guided` instead.
Labels label(Prober& prober, std::size_t count, const PositionAt& position_at, Keep keep,
             bool guided = false);

/// The same values with their plies, for any positions.
ValueRows probe_rows(Prober& prober, std::size_t count, const PositionAt& position_at);

}  // namespace morris
