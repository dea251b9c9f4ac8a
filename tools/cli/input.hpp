// A file or stdin, as a stream of UTF-8 that knows when reading would have to wait.
#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "loading/decoder.hpp"

namespace morris {

/// A failed read throws SystemError through the stream's buffer.
class Input final : private std::streambuf {
 public:
  /// "-" is stdin. Throws InputError if the file cannot be opened.
  explicit Input(const std::string& path);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input() override;

  [[nodiscard]] std::istream& stream() { return stream_; }
  /// False for a file, whose writer cannot be waiting for an answer.
  [[nodiscard]] bool is_live() const;
  /// The writer may be waiting for answers to what it has written, so `action` runs before any read that
  /// would block. By default it flushes the output.
  void before_waiting(std::function<void()> action) { before_waiting_ = std::move(action); }

 private:
  int_type underflow() override;
  /// Whether more input, or its end, comes within the time.
  [[nodiscard]] bool arrives_within(int milliseconds) const;
  /// Empty at the end.
  std::string read_bytes();

  std::string path_;
  int descriptor_;
  std::optional<Decoder> decoder_;
  std::string text_;
  bool ended_ = false;
  std::function<void()> before_waiting_;
  std::istream stream_{this};
};

}  // namespace morris
