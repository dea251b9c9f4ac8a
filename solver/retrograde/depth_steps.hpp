// Runs the steps that make depths.
#pragma once

#include <exception>

#include "solver/retrograde/memory.hpp"
#include "solver/retrograde/workshop.hpp"

namespace morris {

/// A depth would not fit. Nothing of the step has been written.
class DepthOverflow : public std::exception {};

/// The size of the arena that `run_depth_step` needs.
template <class Depth>
std::size_t depth_step_bytes(const Index& index, const Step& step);

template <class Depth>
void run_depth_step(Workshop& shop, const Step& step, Arena arena);

}  // namespace morris
