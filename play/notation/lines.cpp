// Breaks text into lines, and words into lines.
#include <fmt/format.h>

#include <utility>

#include "morris/text.hpp"

namespace morris {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr std::size_t endless_line = std::size_t{16} << 20;
constexpr std::string_view byte_order_mark = "\uFEFF";
constexpr std::size_t line_width = 79;

}  // namespace

std::optional<TextLine> LineReader::next() {
  if (!again_.empty()) {
    TextLine line = std::move(again_.back());
    again_.pop_back();
    return line;
  }
  if (ended_) return std::nullopt;
  int byte = input_->sbumpc();
  if (byte == '\n' && after_return_) byte = input_->sbumpc();
  std::string text;
  std::size_t length = 0;
  for (; byte != end_of_input && byte != '\n' && byte != '\r'; byte = input_->sbumpc()) {
    if (++length > endless_line) {
      ended_ = true;
      throw InputError(
          fmt::format("line {} has no end in {} bytes: this is not text", lines_ + 1, endless_line));
    }
    if (length <= max_bytes_) text += static_cast<char>(byte);
  }
  after_return_ = byte == '\r';
  ended_ = byte == end_of_input;
  if (ended_ && length == 0) return std::nullopt;
  // Files joined end to end have a mark at the start of each.
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return TextLine{std::move(text), ++lines_, length > max_bytes_};
}

bool LineReader::has_text_at_hand() {
  // Empty lines are kept for `next`, since they may separate two games.
  constexpr std::size_t most_empty_lines = 100;
  while (again_.empty() || (again_.front().text.empty() && again_.size() < most_empty_lines)) {
    if (ended_ || input_->in_avail() <= 0) return false;
    const int byte = input_->sgetc();
    if (byte != '\n' && byte != '\r') break;
    input_->sbumpc();
    if (!std::exchange(after_return_, byte == '\r') || byte == '\r')
      again_.insert(again_.begin(), {"", ++lines_});
  }
  return true;
}

std::string wrap(const std::vector<std::string>& words) {
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& word : words) {
    const bool fits = text.size() - line_start + 1 + word.size() <= line_width;
    if (!text.empty()) text += fits ? ' ' : '\n';
    if (!fits) line_start = text.size();
    text += word;
  }
  return text.empty() ? text : text + '\n';
}

}  // namespace morris
