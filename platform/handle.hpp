// What the system hands out for an open file, and how it says that a call has failed.
#pragma once

#include <cstdint>
#include <system_error>
#include <utility>

namespace morris {

/// Owns a descriptor of POSIX, or a handle of Windows.
class Handle {
 public:
  /// Both systems return this value from a call that could not open anything.
  static constexpr std::intptr_t none = -1;

  explicit Handle(std::intptr_t value = none) : value_(value) {}
  Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, none)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (is_open()) close();
  }

  [[nodiscard]] bool is_open() const { return value_ != none; }
  [[nodiscard]] std::intptr_t get() const { return value_; }

 private:
  void close() const;

  std::intptr_t value_;
};

/// Why this thread's last call to the system failed. Its message is in UTF-8.
std::error_code last_error();

}  // namespace morris
