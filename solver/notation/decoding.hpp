// Text as people save it: any common encoding and line ending, and a word processor's punctuation.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace morris {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// Removes the first character of `text`, which is not empty. Leaves `text` alone if that is not UTF-8.
std::optional<char32_t> take_character(std::string_view& text);

/// Text that is not UTF-8 is taken for Windows-1252, which includes Latin-1.
std::string to_utf8(std::string_view bytes);

/// A user's words for a message: in quotes, and cut short if they are long.
std::string in_quotes(std::string_view text);

struct TextLine {
  /// UTF-8, without its line ending.
  std::string text;
  std::uint64_t number = 0;
  /// The line was longer than the reader's limit, and `text` is only its beginning.
  bool cut = false;
};

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, in lines that end in LF, CRLF or
/// CR. It never reads past the end of a line, so the other end of a pipe may wait for an answer.
class LineReader {
 public:
  /// A line this long is no text at all: `next` throws InputError, and the input counts as ended.
  static constexpr std::size_t endless_line = std::size_t{16} << 20;

  LineReader(std::istream& input, std::size_t max_bytes) : input_(*input.rdbuf()), max_bytes_(max_bytes) {}

  std::optional<TextLine> next();

 private:
  enum class Encoding : std::uint8_t { undecided, bytes, utf16_little, utf16_big };

  int first_unit();
  int next_unit();

  std::streambuf& input_;
  std::size_t max_bytes_;
  Encoding encoding_ = Encoding::undecided;
  std::uint64_t lines_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

/// A whole file as UTF-8, with LF line endings.
std::string decode_text(std::string_view bytes);

/// JSON with a word processor's spaces and quotes put back to ASCII, except inside its strings.
std::string plain_json(std::string_view utf8);

/// Text reduced to what parsers compare: one lower-case ASCII character for each of the original's, with
/// every kind of space, dash, quote and cross made the plain one.
class FoldedText {
 public:
  /// These stand for characters that ASCII lacks.
  static constexpr char foreign = '\x7F';
  static constexpr char ellipsis = '\x01';
  static constexpr char half = '\x02';

  explicit FoldedText(std::string_view text = {});

  [[nodiscard]] std::string_view chars() const { return chars_; }
  /// How `part`, a piece of `chars()`, was written.
  [[nodiscard]] std::string_view original(std::string_view part) const;

 private:
  std::string original_;
  std::string chars_;
  /// Where each character starts in `original_`. Empty for ASCII.
  std::vector<std::size_t> offsets_;
};

constexpr std::string_view trim(std::string_view text, std::string_view padding = " ") {
  while (!text.empty() && padding.find(text.front()) != std::string_view::npos) text.remove_prefix(1);
  while (!text.empty() && padding.find(text.back()) != std::string_view::npos) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators = " ");

/// Empty unless `text` is a whole number that fits.
std::optional<int> to_number(std::string_view text);

}  // namespace morris
