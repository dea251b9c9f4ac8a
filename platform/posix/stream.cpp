#include "platform/stream.hpp"

#include <poll.h>

#include <csignal>

#include "platform/posix/descriptor.hpp"

namespace morris {
namespace {

int source_of(const Handle& handle) { return handle.is_open() ? descriptor_of(handle) : STDIN_FILENO; }

/// The events that come within the time. macOS cannot poll some terminals, and gives POLLNVAL at once.
int events_within(const Handle& handle, int milliseconds) {
  pollfd request{.fd = source_of(handle), .events = POLLIN};
  return ::poll(&request, 1, milliseconds) > 0 ? request.revents : 0;
}

volatile std::sig_atomic_t is_interrupted = 0;

}  // namespace

// The standard input needs no file in /dev, which a bare container lacks.
Stream::Stream(const std::filesystem::path& path) {
  if (path == standard_input_path) return;
  if (is_folder(path)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  handle_ = Handle(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!handle_.is_open()) throw std::system_error(last_error());
}

bool Stream::is_regular_file() const {
  struct stat status{};
  return ::fstat(source_of(handle_), &status) == 0 && S_ISREG(status.st_mode);
}

bool Stream::may_wait() const { return (events_within(handle_, 0) & (POLLIN | POLLHUP)) == 0; }

std::string Stream::read(std::size_t most) const {
  // Polling first also serves a descriptor that its owner left non-blocking.
  while (is_interrupted == 0 && events_within(handle_, 1000) == 0) {
  }
  if (is_interrupted != 0) return "";
  std::string bytes(most, 0);
  const ssize_t length = ::read(source_of(handle_), bytes.data(), bytes.size());
  if (length < 0) throw std::system_error(last_error());
  bytes.resize(length);
  return bytes;
}

void Stream::unread(std::uint64_t bytes) const {
  if (::lseek(source_of(handle_), -static_cast<off_t>(bytes), SEEK_CUR) < 0)
    throw std::system_error(last_error());
}

// A second Ctrl-C ends the process after all.
void end_input_at_interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { is_interrupted = 1; };
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  ::sigaction(SIGINT, &action, nullptr);
}

}  // namespace morris
