// Runs the steps that rank draws.
#pragma once

#include "solver/retrograde/arena.hpp"
#include "solver/retrograde/context.hpp"

namespace morris {

/// The size of the arena that `run_rank_step` needs, or with `frontier_share` the part of it that is touched
/// when the frontiers fill only so much of their room.
std::size_t rank_step_bytes(const Index& index, const Step& step, double frontier_share = 1);

void run_rank_step(SolveContext& context, const Step& step, Arena arena);

}  // namespace morris
