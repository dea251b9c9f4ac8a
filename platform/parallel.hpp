// Parallel loops that may throw, and the job that they belong to.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "morris/job.hpp"

namespace morris {

/// While it lives, the loops that this thread starts obey the job. Each public call makes one, so nothing is
/// shared between calls, and the process's own OpenMP settings are never changed.
class JobScope {
 public:
  explicit JobScope(const Job& job);
  JobScope(const JobScope&) = delete;
  JobScope& operator=(const JobScope&) = delete;
  ~JobScope();

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] int threads() const { return threads_; }

 private:
  const Job& job_;
  int threads_;
  const JobScope* outer_;
  int outer_thread_number_;
};

/// A copy of `job` for a stage that takes its progress from one share to another. `job` must outlive the
/// copy.
Job part_of(const Job& job, double from, double to);

/// The most threads that `parallel_for` uses. Each has a `thread_number` below it.
int thread_count();
int thread_number();

// Progress and notes reach the job's functions only from the thread that made the scope.
void report_progress(double share, std::string_view activity);
void report_note(std::string_view message);
/// Throws Cancelled if the job is cancelled, but only on the thread that made the scope.
void check_cancelled();

/// Calls `body(i)` for each i below `tasks`, handing tasks out in order. An exception may not leave its
/// thread, so the first one skips the remaining tasks and is thrown afterwards.
void parallel_for(std::uint64_t tasks, const std::function<void(std::uint64_t)>& body);

/// Receives the times of loops, from which benchmarks estimate a solve on more threads.
class LoopWatcher {
 public:
  using Duration = std::chrono::steady_clock::duration;

  virtual ~LoopWatcher() = default;
  /// Each task's time, and the whole loop's.
  virtual void note_loop(std::span<const Duration> tasks, Duration whole) = 0;
};

/// Has the loops that this thread starts timed. Null stops that.
void watch_loops(LoopWatcher* watcher);

/// One `T` for each thread of `parallel_for`.
template <class T>
class PerThread {
 public:
  template <class... Args>
  explicit PerThread(const Args&... args) {
    items_.reserve(thread_count());
    for (int thread = 0; thread < thread_count(); ++thread) items_.emplace_back(args...);
  }

  T& mine() { return items_[thread_number()].item; }

 private:
  struct alignas(64) Padded {
    template <class... Args>
    explicit Padded(const Args&... args) : item(args...) {}
    T item;
  };

  std::vector<Padded> items_;
};

}  // namespace morris
