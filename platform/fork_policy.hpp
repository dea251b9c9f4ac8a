// Decides whether a loop is worth more threads.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace morris {

/// A parallel loop ends only once each of its threads has had a processor. That takes microseconds on an idle
/// machine and milliseconds on a busy one, where thousands of short loops would take far longer than on one
/// thread. So the delay is measured, and a loop starts on one thread until it is seen to be long enough.
class ForkPolicy {
 public:
  using Seconds = std::chrono::duration<double>;

  /// Whether a loop that has `done` so many tasks in `time`, and has so many `left`, should start more
  /// threads. Its `longest` task does not count, since that one may have lost its processor.
  [[nodiscard]] bool should_fork(std::uint64_t done, Seconds time, Seconds longest,
                                 std::uint64_t left) const {
    if (left < 2) return false;
    if (delay_ < negligible) return true;
    return done > 1 &&
           (time - longest) * static_cast<double>(left) > margin * delay_ * static_cast<double>(done - 1);
  }

  /// Records a parallel loop, in which the calling thread spent `working` on its `tasks`, and `waiting` for
  /// other threads or for a processor. Waiting as long as one task takes counts as no delay.
  void note_fork(std::uint64_t tasks, Seconds working, Seconds waiting) {
    const Seconds last_task = working / static_cast<double>(std::max<std::uint64_t>(tasks, 1));
    delay_ += (std::clamp(waiting - last_task, Seconds(0), longest_delay) - delay_) / memory;
  }

  /// Records time spent on one thread, which lowers the assumed delay: the machine may have become idle, and
  /// only another parallel loop can tell.
  void note_alone(Seconds time) { delay_ /= 1 + time / patience; }

 private:
  static constexpr Seconds negligible{100e-6};
  /// A long loop gains from more threads however busy the machine is.
  static constexpr Seconds longest_delay{10e-3};
  static constexpr Seconds patience{2};
  static constexpr double margin = 8;
  /// The number of parallel loops over which the delay is averaged.
  static constexpr double memory = 8;

  Seconds delay_{1e-3};
};

}  // namespace morris
