#include "platform/parallel.hpp"

#include <atomic>
#include <exception>
#include <utility>

#include "platform/fork_policy.hpp"
#include "platform/process.hpp"
#include "platform/resources.hpp"
#include "platform/team.hpp"

namespace morris {
namespace {

thread_local const JobScope* current_scope = nullptr;
thread_local int current_thread_number = 0;
thread_local LoopWatcher* watcher = nullptr;

using Clock = std::chrono::steady_clock;

bool always_forks() {
  thread_local const bool always = must_use_whole_team();
  return always;
}

void run_on_threads(std::uint64_t first, std::uint64_t tasks, const std::function<void(std::uint64_t)>& body,
                    ForkPolicy& policy) {
  std::atomic<std::uint64_t> next = first;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const Clock::time_point start = Clock::now();
  std::uint64_t own_tasks = 0;
  std::chrono::nanoseconds working{};
  run_team(thread_count(), [&](int number) {
    const int outer_number = std::exchange(current_thread_number, number);
    const std::chrono::nanoseconds joined = time_running();
    std::uint64_t taken = 0;
    try {
      for (std::uint64_t task = next++; task < tasks && !failed; task = next++, ++taken) {
        check_cancelled();
        body(task);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
    current_thread_number = outer_number;
    if (number == 0) {
      own_tasks = taken;
      working = time_running() - joined;
    }
  });
  if (failure) std::rethrow_exception(failure);
  policy.note_fork(own_tasks, working, Clock::now() - start - working);
}

void run_on_threads_that_pay(std::uint64_t tasks, const std::function<void(std::uint64_t)>& body) {
  thread_local ForkPolicy policy;
  const Clock::time_point start = Clock::now();
  Clock::duration alone{};
  Clock::duration longest{};
  std::uint64_t done = 0;
  for (; done < tasks && !always_forks() && !policy.should_fork(done, alone, longest, tasks - done); ++done) {
    check_cancelled();
    body(done);
    const Clock::duration task = Clock::now() - start - alone;
    longest = std::max(longest, task);
    alone += task;
  }
  policy.note_alone(alone);
  if (done < tasks) run_on_threads(done, tasks, body, policy);
}

void run_tasks(std::uint64_t tasks, const std::function<void(std::uint64_t)>& body) {
  if (tasks > 1 && thread_count() > 1) return run_on_threads_that_pay(tasks, body);
  for (std::uint64_t task = 0; task < tasks; ++task) {
    check_cancelled();
    body(task);
  }
}

}  // namespace

int thread_count(const Job& job) {
  if (job.threads < 0) throw InputError("a job cannot have fewer than no threads");
  return threads_that_fit(job.threads > 0 ? job.threads
                                          : std::min(available_processors(), most_team_threads()));
}

JobScope::JobScope(const Job& job)
    : job_(job),
      threads_(thread_count(job)),
      outer_(std::exchange(current_scope, this)),
      outer_thread_number_(std::exchange(current_thread_number, 0)) {}

JobScope::~JobScope() {
  current_scope = outer_;
  current_thread_number = outer_thread_number_;
}

int thread_count() { return current_scope != nullptr ? current_scope->threads() : 1; }

int thread_number() { return current_thread_number; }

Job part_of(const Job& job, double from, double to) {
  Job part = job;
  if (job.progress) {
    part.progress = [&job, from, to](double share, std::string_view activity) {
      job.progress(from + share * (to - from), activity);
    };
  }
  return part;
}

void report_progress(double share, std::string_view activity) {
  if (current_scope != nullptr && current_scope->job().progress)
    current_scope->job().progress(share, activity);
}

void report_note(std::string_view message) {
  if (current_scope != nullptr && current_scope->job().note) current_scope->job().note(message);
}

void check_cancelled() {
  if (current_scope == nullptr) return;
  const Job& job = current_scope->job();
  if (job.should_cancel && job.should_cancel()) throw Cancelled();
}

void parallel_for(std::uint64_t tasks, const std::function<void(std::uint64_t)>& body) {
  if (watcher == nullptr) return run_tasks(tasks, body);
  std::vector<Clock::duration> times(tasks);
  const Clock::time_point start = Clock::now();
  run_tasks(tasks, [&](std::uint64_t task) {
    const Clock::time_point begun = Clock::now();
    body(task);
    times[task] = Clock::now() - begun;
  });
  watcher->note_loop(times, Clock::now() - start);
}

void watch_loops(LoopWatcher* new_watcher) { watcher = new_watcher; }

void run_in_parallel(const Job& job, std::size_t tasks, const std::function<void(std::size_t)>& task) {
  const JobScope scope(job);
  parallel_for(tasks, task);
}

}  // namespace morris
