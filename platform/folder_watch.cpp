#include "platform/folder_watch.hpp"

#include <array>

#include "platform/fork_guard.hpp"

namespace morris {
namespace {

using namespace std::chrono_literals;

/// Two changes within one tick of a file system's clock leave one stamp. So a stamp counts as new once more
/// when a fine clock must have ticked, and again when a coarse one must have.
constexpr std::array<std::chrono::milliseconds, 2> ticks = {12ms, 2500ms};

}  // namespace

std::uint32_t FolderWatch::version(bool exact) {
  if (!exact && Clock::now() - looked_.load() < 1ms) return version_;
  const ForkGuard guard;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (const FileStamp stamp = stamp_of(folder_); stamp != stamp_) {
    stamp_ = stamp;
    stamp_seen_ = Clock::now();
    second_looks_ = 0;
    ++version_;
  }
  for (; second_looks_ < ticks.size() && now - stamp_seen_ > ticks.at(second_looks_); ++second_looks_)
    ++version_;
  looked_ = now;
  return version_;
}

}  // namespace morris
