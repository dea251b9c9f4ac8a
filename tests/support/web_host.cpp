#include "tests/support/web_host.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace morris::test {

WebHost::WebHost(std::filesystem::path folder)
    : folder_(std::move(folder)), listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  ::setenv("XDG_CACHE_HOME", caches_.path().c_str(), 1);
  behave({});
  ::setenv("no_proxy", "127.0.0.1", 1);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (::bind(listener_, generic, size) != 0 || ::listen(listener_, SOMAXCONN) != 0 ||
      ::getsockname(listener_, generic, &size) != 0)
    throw std::runtime_error("cannot listen on loopback");
  port_ = ntohs(address.sin_port);
  thread_ = std::thread([this] {
    for (int connection = 0; (connection = ::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;
         ::close(connection))
      answer(connection);
  });
}

WebHost::~WebHost() {
  ::shutdown(listener_, SHUT_RDWR);
  thread_.join();
  ::close(listener_);
  ::unsetenv("XDG_CACHE_HOME");
}

std::string WebHost::url(const std::string& file) const {
  return fmt::format("http://127.0.0.1:{}/{}", port_, file);
}

void WebHost::behave(const Manner& manner) {
  const std::scoped_lock lock(mutex_);
  manner_ = manner;
  // A busy machine must not pass for a stalled host.
  ::setenv("MORRIS_TIMEOUT", manner.silent ? "1" : "60", 1);
}

void WebHost::answer(int connection) {
  std::string request;
  std::array<char, 1024> piece{};
  while (request.find("\r\n\r\n") == std::string::npos) {
    const ssize_t size = ::read(connection, piece.data(), piece.size());
    if (size <= 0) return;
    request.append(piece.data(), size);
  }
  ++requests;
  const Manner manner = [&] {
    const std::scoped_lock lock(mutex_);
    if (manner_.requests == 0) manner_ = {};
    if (manner_.requests > 0) --manner_.requests;
    return manner_;
  }();
  // The read ends when the client gives up.
  if (manner.silent && ::read(connection, piece.data(), 1) < 0) return;
  if (manner.down || manner.silent) return;

  const std::filesystem::path file = folder_ / request.substr(5, request.find_first_of("? ", 5) - 5);
  int status = is_regular_file(file) ? 200 : 404;
  std::string body = status == 200 ? read_file(file) : "";
  std::string range;
  if (const std::size_t at = request.find("bytes=");
      at != std::string::npos && manner.ranges && status == 200) {
    const std::size_t first = std::stoull(request.substr(at + 6));
    const std::size_t last = std::stoull(request.substr(request.find('-', at) + 1));
    const std::size_t whole = body.size();
    status = first < whole ? 206 : 416;
    body = body.substr(std::min(first, whole), last - first + 1);
    range = fmt::format("Content-Range: bytes {}-{}/{}\r\n", first, first + body.size() - 1, whole);
  }
  std::string reply = fmt::format("HTTP/1.1 {} Any\r\nConnection: close\r\n{}Content-Length: {}\r\n\r\n",
                                  manner.status != 0 ? manner.status : status, range, body.size());
  sent += std::min(body.size(), manner.cut_at);
  reply.append(body, 0, manner.cut_at);
  ::send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
}

}  // namespace morris::test
