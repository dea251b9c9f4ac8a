// What a schedule will cost.
#pragma once

#include "db/generate/schedule.hpp"
#include "solver/kernels/kernels.hpp"

namespace morris {

/// The time that the work takes on one thread. Fitted to Nine Men's Morris on an AMD Zen 4.
double estimate_seconds(const Index& index, const Step& step, const Kernels& kernels);
double estimate_seconds(const Index& index, std::span<const Step> steps, const Kernels& kernels);

/// The cost on the threads of `parallel_for`, or on fewer if that makes the solve fit the memory.
SolveCost estimate_cost(const Folder& folder, const Schedule& schedule, const Kernels& kernels,
                        std::optional<std::uint64_t> memory_limit);

/// Throws SystemError, with advice, if memory or disk is short.
void check_fits(const SolveCost& cost);

}  // namespace morris
