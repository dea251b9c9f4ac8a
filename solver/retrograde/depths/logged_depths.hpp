// Turns the log of a sweep into tables of depths.
#pragma once

#include "solver/retrograde/depths/loss_log.hpp"

namespace morris {

/// Writes the tables of the step. `shape` and `log` are those of its sweep.
template <class Depth>
void store_logged_depths(SolveContext& context, const Step& step, const StepShape& shape, const LossLog& log);

}  // namespace morris
