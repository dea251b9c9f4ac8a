// The positions that a side holds: those from which it can win, or else go on for ever within its layer.
//
// The losses of a layer are the least fixed point of the rules, and its holds are the greatest. So this
// starts from every position that the loser cannot leave by a capture, and strikes out those in which the
// loser has a slide that the winner cannot answer.
#pragma once

#include "solver/retrograde/values/value_rules.hpp"

namespace morris {

/// Writes the holds of a layer with empty hands and the loser to move. `targets` says where the winner still
/// succeeds after losing a piece.
void find_holds(const StepShape& shape, const LoserTargets& targets, const ValueLayer& holds);

}  // namespace morris
