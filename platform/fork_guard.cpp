#include "platform/fork_guard.hpp"

#include <array>
#include <atomic>
#include <thread>

#include "platform/process.hpp"

namespace morris {
namespace {

/// The threads that are within a guard. They count in several places, so that they seldom share a cache line.
struct alignas(64) GuardCount {
  std::atomic<int> threads = 0;
};

std::array<GuardCount, 64> guard_counts;
std::atomic<unsigned> next_guard_count = 0;
std::atomic<int> forks_under_way = 0;

thread_local std::atomic<int>* own_guard_count = nullptr;
thread_local int nested_guards = 0;

void wait_for_guards() {
  ++forks_under_way;
  for (const GuardCount& count : guard_counts) {
    while (count.threads != 0) std::this_thread::yield();
  }
}

void release_guards_in_parent() { --forks_under_way; }

// The child clears the counts, since a thread that it lacks may have counted itself just before stepping
// back.
void release_guards_in_child() {
  for (GuardCount& count : guard_counts) count.threads = 0;
  forks_under_way = 0;
}

// The fork handlers are registered as the library loads, since a fork could interrupt any later attempt.
[[maybe_unused]] const bool guard_handlers =
    call_around_forks(wait_for_guards, release_guards_in_parent, release_guards_in_child);

}  // namespace

ForkGuard::ForkGuard() {
  if (nested_guards++ > 0) return;
  if (own_guard_count == nullptr)
    own_guard_count = &guard_counts[next_guard_count++ % guard_counts.size()].threads;
  for (++*own_guard_count; forks_under_way != 0; ++*own_guard_count) {
    --*own_guard_count;
    while (forks_under_way != 0) std::this_thread::yield();
  }
}

ForkGuard::~ForkGuard() {
  if (--nested_guards == 0) --*own_guard_count;
}

}  // namespace morris
