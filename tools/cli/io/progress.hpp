// Shows how far a long job has come: a redrawn bar on a terminal, and a timed line now and then elsewhere.
#pragma once

#include <chrono>
#include <string_view>

#include "morris/job.hpp"

namespace morris {

/// Writes to stderr. An update is cheap when there is nothing new to show.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// A job that shows its progress and its notes here.
  Job job(int threads);
  /// Counts the time from now.
  void restart() { start_ = std::chrono::steady_clock::now(); }
  /// Takes the bar off the screen, to make way for a message.
  void clear() { redraw(""); }
  [[nodiscard]] double seconds() const;

 private:
  void update(double fraction, std::string_view activity);
  void redraw(std::string_view line);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool terminal_;
  double next_update_;
  /// The length of the line on the screen.
  std::size_t drawn_ = 0;
};

}  // namespace morris
