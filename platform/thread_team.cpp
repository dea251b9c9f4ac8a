#include "platform/thread_team.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>

namespace morris {
namespace {

/// Waits until `holds()`, and returns with the lock. Loops mostly follow each other sooner than a sleeping
/// thread wakes, so the thread stays awake for a while.
template <class Condition>
std::unique_lock<std::mutex> lock_when(std::mutex& mutex, std::condition_variable& changed, Condition holds) {
  const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(300);
  while (!holds() && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
  std::unique_lock lock(mutex);
  changed.wait(lock, holds);
  return lock;
}

}  // namespace

ThreadTeam::~ThreadTeam() {
  begin_round(0, nullptr);
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadTeam::run(int threads, const Work& work) {
  hire(threads);
  begin_round(std::min(threads, static_cast<int>(helpers_.size()) + 1), &work);
  work(0);
  lock_when(mutex_, finished_, [&] { return helpers_at_work_ == 0; });
}

void ThreadTeam::hire(int threads) {
  try {
    while (!is_full_ && std::ssize(helpers_) + 1 < threads)
      helpers_.emplace_back(&ThreadTeam::help, this, static_cast<int>(helpers_.size()) + 1, round_.load());
  } catch (const std::system_error&) {
    is_full_ = true;
  }
}

void ThreadTeam::begin_round(int threads, const Work* work) {
  {
    const std::scoped_lock lock(mutex_);
    threads_ = threads;
    work_ = work;
    helpers_at_work_ = threads - 1;
    ++round_;
  }
  begun_.notify_all();
}

void ThreadTeam::help(int number, std::uint64_t last_round) {
  while (true) {
    std::unique_lock lock = lock_when(mutex_, begun_, [&] { return round_ != last_round; });
    last_round = round_;
    if (work_ == nullptr) return;
    if (number >= threads_) continue;
    const Work& work = *work_;
    lock.unlock();
    work(number);
    lock.lock();
    if (--helpers_at_work_ == 0) finished_.notify_one();
  }
}

}  // namespace morris
