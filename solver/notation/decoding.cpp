#include "solver/notation/decoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <sstream>

#include "morris/errors.hpp"

namespace morris {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr char32_t replacement = 0xFFFD;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t max_quoted_bytes = 40;

/// Bytes 0x80 to 0x9F, where Windows-1252 differs from Latin-1.
constexpr std::u16string_view windows_1252 = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(windows_1252.size() == 32);

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }

bool is_ascii(std::string_view text) {
  unsigned char seen = 0;
  for (const char c : text) seen |= static_cast<unsigned char>(c);
  return seen < 0x80;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::u16string_view units) {
  std::string text;
  for (std::size_t i = 0; i < units.size(); ++i) {
    char32_t code = units[i];
    if (code >> 10 == 0xD800 >> 10 && i + 1 < units.size() && units[i + 1] >> 10 == 0xDC00 >> 10) {
      code = 0x10000 + ((code & 0x3FF) << 10) + (units[++i] & 0x3FFU);
    }
    append_utf8(text, is_surrogate(code) ? replacement : code);
  }
  return text;
}

constexpr char fold_ascii(char c) {
  if (c >= 'A' && c <= 'Z') return static_cast<char>(c - 'A' + 'a');
  if (c >= ' ') return c;
  const bool ends_dos_file = c == '\x1A';
  return (c >= '\t' && c <= '\r') || ends_dos_file ? ' ' : FoldedText::foreign;
}

char fold(char32_t code) {
  const auto among = [&](std::u32string_view set) { return set.find(code) != std::u32string_view::npos; };
  if (code < 0x80) return fold_ascii(static_cast<char>(code));
  if (code > 0xFF00 && code < 0xFF5F)
    return fold_ascii(static_cast<char>(code - 0xFF00 + ' '));  // full width
  if ((code >= 0x2000 && code <= 0x200F) || among(U"\u00A0\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF"))
    return ' ';
  if ((code >= 0x2010 && code <= 0x2015) || among(U"−→")) return '-';
  if (among(U"×✕⨯")) return 'x';
  if (among(U"“”„«»")) return '"';
  if (among(U"‘’‚")) return '\'';
  if (code == U'…') return FoldedText::ellipsis;
  return code == U'½' ? FoldedText::half : FoldedText::foreign;
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  const std::size_t length = std::max<std::size_t>(ones, 1);
  if (ones == 1 || length > 4 || length > text.size()) return std::nullopt;
  char32_t code = lead & (0x7FU >> ones);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, 0x10000};
  if (code < least.at(length) || code > 0x10FFFF || is_surrogate(code)) return std::nullopt;
  text.remove_prefix(length);
  return code;
}

std::string to_utf8(std::string_view bytes) {
  std::string_view rest = is_ascii(bytes) ? "" : bytes;
  while (!rest.empty() && take_character(rest)) {
  }
  if (rest.empty()) return std::string(bytes);
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    append_utf8(text, byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte);
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min(text.size(), max_quoted_bytes);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown = "'";
  // An exception's message would end at a null.
  for (const char c : text.substr(0, length)) shown += c == '\0' ? "\\x00" : std::string(1, c);
  return shown + (length < text.size() ? "...'" : "'");
}

// Without a byte order mark, UTF-16 shows by the zero half of its first character.
int LineReader::first_unit() {
  encoding_ = Encoding::bytes;
  const int first = input_.sbumpc();
  if (first == end_of_input || (first == '\n' && input_.in_avail() <= 0)) return first;
  const int second = input_.sgetc();
  if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
    encoding_ = Encoding::utf16_little;
    return first | input_.sbumpc() << 8;
  }
  if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0)) {
    encoding_ = Encoding::utf16_big;
    return first << 8 | input_.sbumpc();
  }
  return first;
}

int LineReader::next_unit() {
  if (encoding_ == Encoding::undecided) return first_unit();
  const int first = input_.sbumpc();
  if (encoding_ == Encoding::bytes || first == end_of_input) return first;
  const int second = input_.sbumpc();
  if (second == end_of_input) return replacement;
  return encoding_ == Encoding::utf16_little ? first | second << 8 : first << 8 | second;
}

std::optional<TextLine> LineReader::next() {
  if (ended_) return std::nullopt;
  int unit = next_unit();
  if (unit == '\n' && after_return_) unit = next_unit();
  std::string bytes;
  std::u16string units;
  std::size_t length = 0;
  for (; unit != end_of_input && unit != '\n' && unit != '\r'; unit = next_unit()) {
    if (++length > endless_line) {
      ended_ = true;
      throw InputError(
          fmt::format("line {} has no end in {} bytes: this is not text", lines_ + 1, endless_line));
    }
    if (length > max_bytes_) continue;
    if (encoding_ == Encoding::bytes) {
      bytes += static_cast<char>(unit);
    } else {
      units += static_cast<char16_t>(unit);
    }
  }
  after_return_ = unit == '\r';
  ended_ = unit == end_of_input;
  if (ended_ && length == 0) return std::nullopt;
  if (!units.empty()) bytes = from_utf16(units);
  // Files joined end to end have a mark at the start of each.
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  return TextLine{to_utf8(bytes), ++lines_, length > max_bytes_};
}

std::string decode_text(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  LineReader reader(input, bytes.size());
  std::string text;
  while (const auto line = reader.next()) text += (line->number > 1 ? "\n" : "") + line->text;
  return text;
}

std::string plain_json(std::string_view utf8) {
  const FoldedText folded(utf8);
  const std::string_view chars = folded.chars();
  const bool curly_quotes = utf8.find('"') == std::string_view::npos;
  std::string json;
  bool in_string = false;
  bool escaped = false;
  for (std::size_t i = 0; i < chars.size(); ++i) {
    const std::string_view written = folded.original(chars.substr(i, 1));
    const bool delimits = !escaped && chars[i] == '"' && (curly_quotes || written == "\"");
    const bool odd_space = !in_string && chars[i] == ' ' && written.size() > 1;
    json += delimits || odd_space ? chars.substr(i, 1) : written;
    in_string = in_string != delimits;
    escaped = in_string && !escaped && written == "\\";
  }
  return json;
}

FoldedText::FoldedText(std::string_view text) : original_(to_utf8(text)) {
  if (is_ascii(original_)) {
    chars_ = original_;
    for (char& c : chars_) c = fold_ascii(c);
    return;
  }
  for (std::string_view rest = original_; !rest.empty();) {
    offsets_.push_back(original_.size() - rest.size());
    chars_ += fold(take_character(rest).value_or(replacement));
  }
  offsets_.push_back(original_.size());
}

std::string_view FoldedText::original(std::string_view part) const {
  if (part.empty()) return {};
  const auto begin = static_cast<std::size_t>(part.data() - chars_.data());
  if (offsets_.empty()) return std::string_view(original_).substr(begin, part.size());
  return std::string_view(original_).substr(offsets_[begin], offsets_[begin + part.size()] - offsets_[begin]);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, begin);
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return words;
}

std::optional<int> to_number(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace morris
