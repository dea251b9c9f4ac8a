// The only user of OpenMP.
#include "platform/team.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "platform/process.hpp"
#include "platform/thread_team.hpp"

#ifdef _OPENMP

#include <omp.h>

namespace morris {
namespace {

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

thread_local bool has_idle_threads = false;

/// A child process has none of the idle threads that OpenMP keeps for the thread that forks, and GCC's
/// runtime would wait for them for ever. So they are ended before each fork. The next loop starts new ones.
void end_idle_threads() {
  if (std::exchange(has_idle_threads, false)) omp_pause_resource_all(omp_pause_soft);
}

[[maybe_unused]] const bool team_fork_handler = call_around_forks(end_idle_threads, nullptr, nullptr);

}  // namespace

void run_team(int threads, const std::function<void(int)>& work) {
  has_idle_threads = true;
#pragma omp parallel num_threads(threads_that_start(threads))
  work(omp_get_thread_num());
}

int most_team_threads() { return omp_get_max_threads(); }

bool must_use_whole_team() { return !environment("OMP_DYNAMIC").empty() && omp_get_dynamic() == 0; }

}  // namespace morris

#else

namespace morris {
namespace {

thread_local std::unique_ptr<ThreadTeam> own_team;
thread_local bool is_in_team = false;

/// A child process has none of the team's threads, so it can neither use nor destroy the team.
void abandon_team() { [[maybe_unused]] const ThreadTeam* abandoned = own_team.release(); }

[[maybe_unused]] const bool team_fork_handler = call_around_forks(nullptr, nullptr, abandon_team);

}  // namespace

void run_team(int threads, const std::function<void(int)>& work) {
  if (is_in_team) return work(0);
  if (!own_team) own_team = std::make_unique<ThreadTeam>();
  own_team->run(threads, [&](int number) {
    is_in_team = true;
    work(number);
    is_in_team = false;
  });
}

int most_team_threads() {
  const long given = std::strtol(environment("OMP_NUM_THREADS").c_str(), nullptr, 10);
  return given > 0 && given < INT_MAX ? static_cast<int>(given) : INT_MAX;
}

bool must_use_whole_team() {
  const std::string dynamic = environment("OMP_DYNAMIC");
  return dynamic == "false" || dynamic == "FALSE";
}

}  // namespace morris

#endif
