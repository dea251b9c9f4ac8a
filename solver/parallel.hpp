// Parallel loops that may throw.
#pragma once

#include <omp.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>

namespace morris {

/// The number of threads that `parallel_for` uses. Each has a `thread_number` below it.
inline int thread_count() { return omp_get_max_threads(); }
inline int thread_number() { return omp_get_thread_num(); }
inline void set_thread_count(int threads) { omp_set_num_threads(threads); }

/// The time that this thread has spent in loops with tasks enough for 64 threads. The rest of a solve is its
/// serial share.
inline std::chrono::steady_clock::duration& time_in_wide_loops() {
  thread_local std::chrono::steady_clock::duration total{};
  return total;
}

/// Calls `body(i)` for each i below `tasks`, handing tasks out in order. An exception may not leave an OpenMP
/// region, so the first one skips the remaining tasks and is thrown afterwards.
template <class Body>
void parallel_for(std::uint64_t tasks, Body&& body) {
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto start = std::chrono::steady_clock::now();
#pragma omp parallel for schedule(dynamic) if (tasks > 1)
  for (std::uint64_t task = 0; task < tasks; ++task) {
    if (failed.load(std::memory_order_relaxed)) continue;
    try {
      body(task);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (tasks >= 64) time_in_wide_loops() += std::chrono::steady_clock::now() - start;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace morris
