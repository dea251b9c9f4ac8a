// Notices that files have come into a folder or gone from it, at next to no cost.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "platform/paths.hpp"

namespace morris {

/// Safe to share between threads.
class FolderWatch {
 public:
  explicit FolderWatch(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A number, never 0, that changes whenever the folder's names may have. Unless it must be `exact`, it may
  /// be a millisecond old, which mostly spares a call to the system.
  std::uint32_t version(bool exact);
  /// Changes the version at once, for a caller that knows of a change.
  void note_change() { ++version_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::filesystem::path folder_;
  std::atomic<std::uint32_t> version_ = 1;
  std::atomic<Clock::time_point> looked_;
  std::mutex mutex_;
  FileStamp stamp_;
  Clock::time_point stamp_seen_;
  std::size_t second_looks_ = 0;
};

}  // namespace morris
