// Threads that wait between loops, for a compiler without OpenMP, such as Apple's.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace morris {

/// The helpers stay from one run to the next, and with them their buffers and zstd's contexts. Only one
/// thread may use a team.
class ThreadTeam {
 public:
  using Work = std::function<void(int)>;

  ThreadTeam() = default;
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  /// As `run_team`. There are fewer threads if the system will not start more.
  void run(int threads, const Work& work);

 private:
  void hire(int threads);
  /// Null work ends the helpers.
  void begin_round(int threads, const Work* work);
  void help(int number, std::uint64_t last_round);

  std::vector<std::thread> helpers_;
  bool is_full_ = false;

  std::mutex mutex_;
  std::condition_variable begun_;
  std::condition_variable finished_;
  // These change only under the lock. The atomic ones are also watched without it.
  std::atomic<std::uint64_t> round_ = 0;
  std::atomic<int> helpers_at_work_ = 0;
  int threads_ = 0;
  const Work* work_ = nullptr;
};

}  // namespace morris
