// A file, a pipe or a terminal, read from start to end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "platform/handle.hpp"

namespace morris {

/// The name by which a path may stand for the standard input, on every system.
inline constexpr const char* standard_input_path = "/dev/stdin";

/// Failures are std::system_errors. What is typed at a terminal comes as the system encodes it, which on
/// Windows is made UTF-8.
class Stream {
 public:
  /// The standard input.
  Stream() = default;
  explicit Stream(const std::filesystem::path& path);

  [[nodiscard]] bool is_regular_file() const;
  /// False only if `read` is sure to return at once.
  [[nodiscard]] bool may_wait() const;
  /// Waits for some bytes, and returns at most `most`, which must be 4 or more. Returns none at the end.
  [[nodiscard]] std::string read(std::size_t most) const;
  /// Goes back by so many bytes, in a regular file.
  void unread(std::uint64_t bytes) const;

 private:
  /// Not open for the standard input, which is never closed.
  Handle handle_;
};

/// From now on, Ctrl-C at the terminal ends the standard input and not the process.
void end_input_at_interrupt();

}  // namespace morris
