#include "solver/retrograde/memory_guard.hpp"

#include <fmt/format.h>

#include <utility>

#include "morris/text.hpp"
#include "platform/parallel.hpp"
#include "platform/resources.hpp"

namespace morris {
namespace {

/// Reading the process's size takes some microseconds, and a thread can touch only a few megabytes in this
/// time.
constexpr std::chrono::milliseconds time_between_looks{1};

thread_local MemoryGuard* current_guard = nullptr;

}  // namespace

MemoryGuard::MemoryGuard(std::uint64_t most, std::uint64_t limit)
    : most_(most), limit_(limit), outer_(std::exchange(current_guard, this)) {}

MemoryGuard::~MemoryGuard() { current_guard = outer_; }

void MemoryGuard::check() {
  const Clock::time_point now = Clock::now();
  if (now < next_look_.load(std::memory_order_relaxed)) return;
  const auto is_over_once_trimmed = [&] {
    trim_heap();
    return resident_memory() > most_;
  };
  if (resident_memory() > most_ && is_over_once_trimmed()) {
    throw SystemError(fmt::format(
        "not enough memory: this needs more than was estimated, and than the {} that is available. "
        "The finished tables are good.",
        describe_bytes(limit_)));
  }
  // The next look is put off only after this one has passed, so that no thread goes on while another has yet
  // to find the memory too full.
  next_look_.store(now + time_between_looks, std::memory_order_relaxed);
}

void guarded_for(std::uint64_t tasks, const std::function<void(std::uint64_t)>& body) {
  if (current_guard == nullptr) return parallel_for(tasks, body);
  parallel_for(tasks, [&, guard = current_guard](std::uint64_t task) {
    guard->check();
    body(task);
  });
}

}  // namespace morris
