#include "tools/cli/io/input.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "morris/files.hpp"
#include "tools/cli/reports/remedy.hpp"

namespace morris {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10;
/// A line is decoded in parts beyond this length, at which every reader refuses it anyway.
constexpr std::size_t max_undecoded_line = std::size_t{2} << 20;
constexpr std::size_t max_undecoded_file = std::size_t{256} << 20;
constexpr int for_ever = -1;

std::string cannot_read(const std::string& name, int error) {
  return fmt::format("cannot read {}: {}", name, std::generic_category().message(error));
}

}  // namespace

Input::Input(const std::string& path, const std::string& encoding)
    : encoding_(encoding), decodes_by_line_(decode("\n", encoding) == "\n") {
  if (path != "-") {
    name_ = "'" + path + "'";
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
      throw InputError(cannot_read(name_, EISDIR));
    file_.reset(std::fopen(path.c_str(), "rb"));
    if (!file_) throw InputError(cannot_read(name_, errno));
    descriptor_ = ::fileno(file_.get());
  }
  if (decodes_by_line_ && !is_live()) {
    const off_t start = ::lseek(descriptor_, 0, SEEK_CUR);
    while (!ended_) underflow();
    if (::lseek(descriptor_, start, SEEK_SET) < 0) throw SystemError(cannot_read(name_, errno));
    ended_ = false;
  }
  underflow();
}

bool Input::is_live() const {
  struct stat status{};
  return ::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode);
}

bool Input::arrives_within(int timeout_ms) const {
  pollfd request{.fd = descriptor_, .events = POLLIN};
  return ::poll(&request, 1, timeout_ms) > 0;
}

void Input::read_bytes() {
  if (!arrives_within(0)) before_waiting_();
  // Polling first also serves a descriptor that its owner left non-blocking.
  while (!arrives_within(for_ever)) {
  }
  std::string bytes(buffer_bytes, 0);
  const ssize_t length = ::read(descriptor_, bytes.data(), bytes.size());
  if (length < 0) throw SystemError(cannot_read(name_, errno));
  ended_ = length == 0;
  bytes_.append(bytes, 0, length);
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

}  // namespace morris
