// Runs a function on several threads at once: OpenMP's, or without OpenMP a ThreadTeam's.
#pragma once

#include <functional>

namespace morris {

/// Calls `work(number)` once on each of at most `threads` threads, and returns when all are done. The calling
/// thread has the number 0. A thread that is in a team already works alone. `work` must not throw.
void run_team(int threads, const std::function<void(int)>& work);

/// The most threads that OMP_NUM_THREADS allows.
int most_team_threads();
/// Whether OMP_DYNAMIC is false, which is how users say that all the threads given must be used.
bool must_use_whole_team();

}  // namespace morris
