// How a long call is run: its threads, its progress, and the way to stop it.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "morris/errors.hpp"

namespace morris {

/// Applies to one call alone. The functions are called on the caller's thread, and what they throw ends the
/// call.
struct Job {
  /// 0 for as many as there are processors to use. No result depends on it.
  int threads = 0;
  /// Told often, of the share of the time that is behind and of the work in hand.
  std::function<void(double share, std::string_view activity)> progress;
  /// Told of a setback that does not end the call.
  std::function<void(std::string_view message)> note;
  /// Asked between tasks. Once it says yes, the call throws Cancelled.
  std::function<bool()> should_cancel;
};

/// What was finished is kept, and the same call goes on from there.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// The most threads that the job will use.
int thread_count(const Job& job);

/// Calls `task(i)` for each i below `tasks`, on the job's threads. The first exception ends it.
void run_in_parallel(const Job& job, std::size_t tasks, const std::function<void(std::size_t)>& task);

}  // namespace morris
