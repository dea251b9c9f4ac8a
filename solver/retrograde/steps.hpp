// Runs the steps that make a metric, each in an arena of the size that it asks for.
#pragma once

#include "solver/retrograde/arena.hpp"
#include "solver/retrograde/context.hpp"

namespace morris {

// The size of the arena that each kind of step needs, or with `frontier_share` the part of it that is touched
// when the frontiers fill only so much of their room.
std::size_t depth_step_bytes(const Index& index, const Step& step, int depth_bytes,
                             double frontier_share = 1);
std::size_t distance_step_bytes(const Index& index, const Step& step, int distance_bytes,
                                double frontier_share = 1);
std::size_t rank_sweep_bytes(const Index& index, const Step& step, double frontier_share = 1);

/// Thrown by a step whose depths or distances do not fit in their type. A step for depths has then written
/// nothing, but one for distances may have written its smaller sizes.
class DepthOverflow : public std::exception {};

/// Runs a step for depths, or a pass for ranks.
template <class Depth>
void run_depth_step(SolveContext& context, const Step& step, Arena arena);
template <class Distance>
void run_distance_step(SolveContext& context, const Step& step, Arena arena);
void run_rank_sweep(SolveContext& context, const Step& step, Arena arena);

}  // namespace morris
