// Runs the steps that make depths.
#pragma once

#include <exception>

#include "solver/retrograde/arena.hpp"
#include "solver/retrograde/context.hpp"

namespace morris {

/// Thrown when a depth would not fit in its type. Nothing of the step has been written.
class DepthOverflow : public std::exception {};

/// The size of the arena that `run_depth_step` needs, or with `frontier_share` the part of it that is touched
/// when the frontiers fill only so much of their room.
template <class Depth>
std::size_t depth_step_bytes(const Index& index, const Step& step, double frontier_share = 1);

template <class Depth>
void run_depth_step(SolveContext& context, const Step& step, Arena arena);

/// Reports progress through a step's tables, which spans `share` of the step from `start`.
void report_size(const SolveContext& context, const Step& step, int size, double start, double share);

}  // namespace morris
