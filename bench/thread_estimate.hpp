// Estimates a solve's time on more threads than the machine has, from the times of its tasks.
#pragma once

#include <array>
#include <functional>
#include <numeric>
#include <queue>

#include "platform/parallel.hpp"

namespace morris::bench {

/// Deals each loop's tasks out in order, each to the first thread that is free, as `parallel_for` does. A
/// task is taken to last as long as it did, so this leaves out that threads compete for memory and for the
/// disk.
class ThreadEstimate final : public LoopWatcher {
 public:
  static constexpr std::array thread_counts = {1, 2, 16, 64};

  ThreadEstimate() { watch_loops(this); }
  ThreadEstimate(const ThreadEstimate&) = delete;
  ThreadEstimate& operator=(const ThreadEstimate&) = delete;
  ~ThreadEstimate() override { watch_loops(nullptr); }

  void note_loop(std::span<const Duration> tasks, Duration whole) override {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t i = 0; i < thread_counts.size(); ++i) {
      std::priority_queue free_at(std::greater<>{}, std::vector<Duration>(thread_counts[i]));
      Duration end{};
      for (const Duration task : tasks) {
        const Duration done = free_at.top() + task;
        free_at.pop();
        free_at.push(done);
        end = std::max(end, done);
      }
      in_loops_[i] += end + (i > 0 ? fork_and_join : Duration());
    }
    not_serial_ += whole + (std::chrono::steady_clock::now() - start);
  }

  /// The time outside loops, in a run that took `seconds`.
  [[nodiscard]] double serial_seconds(double seconds) const { return seconds - Seconds(not_serial_).count(); }
  /// The time inside loops, on `thread_counts[i]` threads.
  [[nodiscard]] double loop_seconds(std::size_t i) const { return Seconds(in_loops_[i]).count(); }

 private:
  using Seconds = std::chrono::duration<double>;

  /// The cost of starting and ending a loop, which is assumed and not measured.
  static constexpr Duration fork_and_join = std::chrono::microseconds(20);

  std::array<Duration, thread_counts.size()> in_loops_{};
  Duration not_serial_{};
};

}  // namespace morris::bench
