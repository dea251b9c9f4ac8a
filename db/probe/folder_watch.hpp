// Notices that files have come or gone, at next to no cost.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "platform/file.hpp"

namespace morris {

/// Safe to share between threads.
class FolderWatch {
 public:
  explicit FolderWatch(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A number, never 0, that changes whenever the folder's names may have.
  std::uint32_t version_now();
  /// The same, but up to a millisecond old.
  std::uint32_t recent_version();
  /// For a change that is known of.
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
