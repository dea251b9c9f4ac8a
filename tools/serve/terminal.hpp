// Tells whoever runs the server what clients are not shown: commands and causes with their paths.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace morris {

/// Safe to share between threads.
class Terminal {
 public:
  using Print = std::function<void(std::string_view)>;

  /// How many subjects are remembered. An older one is printed again.
  static constexpr std::size_t remembered = 4096;

  explicit Terminal(Print print) : print_(std::move(print)) {}

  /// Prints `message()`, unless the subject has been told of before.
  void tell_once(std::string_view subject, const std::function<std::string()>& message) {
    const std::size_t hash = std::hash<std::string_view>()(subject);
    {
      const std::scoped_lock lock(mutex_);
      if (std::ranges::find(told_, hash) != told_.end()) return;
      if (told_.size() == remembered) told_.pop_front();
      told_.push_back(hash);
    }
    print_(message());
  }

 private:
  Print print_;
  std::mutex mutex_;
  /// The hashes of the subjects, oldest first.
  std::deque<std::size_t> told_;
};

}  // namespace morris
