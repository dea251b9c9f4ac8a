// Holds a solve to its limit on memory, since part of what it takes cannot be counted beforehand.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>

namespace morris {

/// While a guard lives, it watches the `guarded_for` loops that this thread starts.
class MemoryGuard {
 public:
  /// `most` is the limit for the whole process, as `resident_memory` counts it. `limit` is the figure that
  /// the user knows, for the message.
  MemoryGuard(std::uint64_t most, std::uint64_t limit);
  MemoryGuard(const MemoryGuard&) = delete;
  MemoryGuard& operator=(const MemoryGuard&) = delete;
  ~MemoryGuard();

  /// Throws SystemError if the process holds too much. Any thread may call it, and most calls cost nothing.
  void check();

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t most_;
  std::uint64_t limit_;
  MemoryGuard* outer_;
  std::atomic<Clock::time_point> next_look_{Clock::time_point()};
};

/// As `parallel_for`, with the guard's check before each task.
void guarded_for(std::uint64_t tasks, const std::function<void(std::uint64_t)>& body);

}  // namespace morris
