#include "tools/cli/input.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "morris/errors.hpp"
#include "tools/cli/output.hpp"

namespace morris {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10;
constexpr int for_ever = -1;

std::string cannot_read(const std::string& path, int error) {
  return fmt::format("cannot read {}: {}", path == "-" ? "the input" : "'" + path + "'",
                     std::generic_category().message(error));
}

int open_for_reading(const std::string& path) {
  if (path == "-") return STDIN_FILENO;
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
    throw InputError(cannot_read(path, EISDIR));
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw InputError(cannot_read(path, errno));
  return descriptor;
}

}  // namespace

Input::Input(const std::string& path)
    : path_(path), descriptor_(open_for_reading(path)), before_waiting_(flush_output) {}

Input::~Input() {
  if (path_ != "-") ::close(descriptor_);
}

bool Input::is_live() const {
  struct stat status{};
  return ::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode);
}

bool Input::arrives_within(int milliseconds) const {
  pollfd request{.fd = descriptor_, .events = POLLIN};
  return ::poll(&request, 1, milliseconds) > 0;
}

std::string Input::read_bytes() {
  if (!arrives_within(0)) before_waiting_();
  // Polling first serves a descriptor that its owner left non-blocking too.
  while (!arrives_within(for_ever)) {
  }
  std::string bytes(buffer_bytes, 0);
  const ssize_t length = ::read(descriptor_, bytes.data(), bytes.size());
  if (length < 0) throw SystemError(cannot_read(path_, errno));
  ended_ = length == 0;
  bytes.resize(length);
  return bytes;
}

Input::int_type Input::underflow() {
  text_.clear();
  for (std::string bytes; text_.empty() && !ended_;) {
    bytes += read_bytes();
    if (!decoder_ && (ended_ || bytes.size() >= Decoder::bytes_to_recognise ||
                      bytes.find_first_of("\r\n") != std::string::npos))
      decoder_.emplace(bytes);
    if (decoder_) text_ = (*decoder_)(std::exchange(bytes, ""), ended_);
  }
  setg(text_.data(), text_.data(), text_.data() + text_.size());
  return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_[0]);
}

}  // namespace morris
