// The only user of OpenMP. Without it, every loop runs on one thread.
#include "platform/parallel.hpp"

#include <cstdlib>
#include <ctime>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "platform/fork_policy.hpp"
#include "platform/resources.hpp"

#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>
#endif

namespace morris {
namespace {

thread_local const JobScope* current_scope = nullptr;
thread_local int current_thread_number = 0;
thread_local LoopWatcher* watcher = nullptr;

using Clock = std::chrono::steady_clock;

#ifdef _OPENMP
/// OpenMP ends the process when it cannot start a thread, so as many are first started here, where failing
/// only means that there are fewer.
int threads_that_start(int wanted) {
  thread_local int asked = 1;
  thread_local int started = 1;
  if (wanted <= asked) return std::min(wanted, started);
  std::mutex gate;
  std::vector<std::thread> threads;
  threads.reserve(wanted);
  try {
    const std::scoped_lock closed(gate);
    while (started + std::ssize(threads) < wanted)
      threads.emplace_back([&] { const std::scoped_lock pass(gate); });
    started = wanted;
  } catch (const std::system_error&) {
    // Room is left for the thread that writes files, and for one that has ended but is not yet gone.
    started += std::max(0, static_cast<int>(threads.size()) - 2);
  }
  for (std::thread& thread : threads) thread.join();
  asked = wanted;
  return started;
}

/// OpenMP's own way to say that a program must use all the threads that it is given.
bool always_forks() {
  thread_local const bool always = std::getenv("OMP_DYNAMIC") != nullptr && omp_get_dynamic() == 0;
  return always;
}

thread_local bool has_idle_threads = false;

/// A child process has none of the idle threads that OpenMP keeps for the thread that forks, and GCC's
/// runtime would wait for them for ever. So they are ended before each fork. The next loop starts new ones.
void end_idle_threads() {
  if (std::exchange(has_idle_threads, false)) omp_pause_resource_all(omp_pause_soft);
}

[[maybe_unused]] const int openmp_fork_handler = ::pthread_atfork(end_idle_threads, nullptr, nullptr);

/// The time for which this thread has had a processor.
Clock::duration time_running() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

void run_on_threads(std::uint64_t first, std::uint64_t tasks, const std::function<void(std::uint64_t)>& body,
                    ForkPolicy& policy) {
  has_idle_threads = true;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const int threads = threads_that_start(thread_count());
  const Clock::time_point start = Clock::now();
  std::uint64_t own_tasks = 0;
  Clock::duration working{};
#pragma omp parallel num_threads(threads)
  {
    current_thread_number = omp_get_thread_num();
    const Clock::duration joined = time_running();
    std::uint64_t taken = 0;
#pragma omp for schedule(dynamic) nowait
    for (std::uint64_t task = first; task < tasks; ++task) {
      if (failed.load(std::memory_order_relaxed)) continue;
      try {
        check_cancelled();
        body(task);
        ++taken;
      } catch (...) {
        if (!failed.exchange(true)) failure = std::current_exception();
      }
    }
    if (current_thread_number == 0) {
      own_tasks = taken;
      working = time_running() - joined;
    }
  }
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
#endif

void run_tasks(std::uint64_t tasks, const std::function<void(std::uint64_t)>& body) {
#ifdef _OPENMP
  if (tasks > 1 && thread_count() > 1) return run_on_threads_that_pay(tasks, body);
#endif
  for (std::uint64_t task = 0; task < tasks; ++task) {
    check_cancelled();
    body(task);
  }
}

}  // namespace

int thread_count(const Job& job) {
  if (job.threads < 0) throw InputError("a job cannot have fewer than no threads");
#ifdef _OPENMP
  return threads_that_fit(job.threads > 0 ? job.threads
                                          : std::min(available_processors(), omp_get_max_threads()));
#else
  return 1;
#endif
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
