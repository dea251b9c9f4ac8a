// A file or stdin, as a stream that knows when reading would have to wait.
#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "platform/stream.hpp"
#include "tools/cli/io/output.hpp"

namespace morris {

/// Errors come through the stream's buffer: SystemError for a failed read, and InputError for bytes that are
/// not in the encoding, after which the input counts as ended.
class Input final : private std::streambuf {
 public:
  /// The bytes of stdin as they come, for a dialogue, which one bad line must not end.
  Input() = default;
  /// The text of a file, in UTF-8; "-" is stdin. `encoding` is as for `decode`. Throws InputError if the file
  /// cannot be opened or decoded. A regular file is checked to its end, so that none is half read.
  Input(const std::string& path, const std::string& encoding);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  [[nodiscard]] std::istream& stream() { return stream_; }
  /// The text that the stream will give next, as far as it has been read. At first that is the beginning.
  [[nodiscard]] std::string_view at_hand() const { return {gptr(), egptr()}; }
  /// False for a regular file, whose writer cannot be waiting for an answer.
  [[nodiscard]] bool is_live() const { return !source_.is_regular_file(); }
  /// The writer may be waiting for answers to what it has written, so `action` runs before any read that
  /// would block. By default it flushes the output.
  void before_waiting(std::function<void()> action) { before_waiting_ = std::move(action); }

 private:
  int_type underflow() override;
  void read_bytes();
  /// Takes as much of `bytes_` as can be decoded without what follows.
  std::string take_text();

  std::string name_ = "stdin";
  Stream source_;
  std::uint64_t bytes_read_ = 0;
  /// The encoding, as for `decode`. None for a dialogue, which is not decoded.
  std::optional<std::string> encoding_;
  /// Whether a line break is a byte by itself in the encoding, as it is not in UTF-16.
  bool decodes_by_line_ = true;
  std::string bytes_;
  std::string text_;
  bool ended_ = false;
  std::function<void()> before_waiting_ = flush_output;
  std::istream stream_{this};
};

/// Prints a question, and returns the line that answers it, as `fold` gives it. Empty at the end of the
/// input.
std::string ask(std::string_view question);

}  // namespace morris
