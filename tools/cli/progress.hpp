// Shows how far a long job has come: a redrawn bar on a terminal, and a timed line now and then elsewhere.
#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

namespace morris {

/// Writes to stderr. Safe to call from several threads, and cheap when there is nothing new to show.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// `fraction` is the share of the job's time that is behind it.
  void update(double fraction, std::string_view activity);
  /// Takes the bar off the screen, to make way for a message.
  void clear();
  [[nodiscard]] double seconds() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool terminal_;
  std::mutex mutex_;
  double next_update_;
  bool drawn_ = false;
};

}  // namespace morris
