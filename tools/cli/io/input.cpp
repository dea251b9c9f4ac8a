#include "tools/cli/io/input.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "morris/files.hpp"
#include "platform/program/console.hpp"
#include "tools/cli/reports/remedy.hpp"

namespace morris {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10;
/// A line is decoded in parts beyond this length, at which every reader refuses it anyway.
constexpr std::size_t max_undecoded_line = std::size_t{2} << 20;
constexpr std::size_t max_undecoded_file = std::size_t{256} << 20;

std::string cannot_read(const std::string& name, const std::system_error& error) {
  return fmt::format("cannot read {}: {}", name, error.code().message());
}

}  // namespace

Input::Input(const std::string& path, const std::string& encoding)
    : encoding_(encoding), decodes_by_line_(decode("\n", encoding) == "\n") {
  try {
    if (path != "-") {
      name_ = "'" + path + "'";
      source_ = Stream(path);
    }
    if (decodes_by_line_ && !is_live()) {
      while (!ended_) underflow();
      source_.unread(bytes_read_);
      ended_ = false;
    }
  } catch (const std::system_error& error) {
    throw InputError(cannot_read(name_, error));
  }
  underflow();
}

void Input::read_bytes() {
  if (source_.may_wait()) before_waiting_();
  try {
    const std::string more = source_.read(buffer_bytes);
    ended_ = more.empty();
    bytes_read_ += more.size();
    bytes_ += more;
  } catch (const std::system_error& error) {
    throw SystemError(cannot_read(name_, error));
  }
}

std::string Input::take_text() {
  if (!encoding_) return std::exchange(bytes_, "");
  try {
    std::size_t length = bytes_.size();
    if (!ended_ && !decodes_by_line_) {
      if (length <= max_undecoded_file) return "";
      throw InputError(fmt::format("a file in {} holds at most {} bytes; convert it to UTF-8", *encoding_,
                                   max_undecoded_file));
    }
    if (!ended_ && length <= max_undecoded_line) length = bytes_.find_last_of("\r\n") + 1;
    std::string text = decode(std::string_view(bytes_).substr(0, length), *encoding_);
    bytes_.erase(0, length);
    return text;
  } catch (const InputError& error) {
    ended_ = true;
    throw InputError(fmt::format("cannot read {}: {}", name_, with_advice(error)));
  }
}

Input::int_type Input::underflow() {
  std::string text;
  while (text.empty() && !ended_) {
    read_bytes();
    text = take_text();
  }
  text_ = std::move(text);
  setg(text_.data(), text_.data(), text_.data() + text_.size());
  return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_[0]);
}

std::string ask(std::string_view question) {
  constexpr std::size_t max_answer_bytes = 100;
  print(question);
  Input input;
  const std::optional<TextLine> line = LineReader(input.stream(), max_answer_bytes).next();
  // Only a terminal shows the line break that is typed.
  if (!line || !is_terminal(stdin)) print("\n");
  flush_output();
  return line ? fold(line->text) : "";
}

}  // namespace morris
