#include "tests/support/web_host.hpp"

#include <fmt/format.h>

#include <array>

#include "tests/support/environment.hpp"

namespace morris::test {
namespace {

/// Waits for more of a request. Empty once the client has hung up.
std::string receive(const Socket& connection) {
  std::array<char, 1024> piece{};
  while (connection.wait_to_read(std::chrono::seconds(1)) == Socket::State::idle) {
  }
  return {piece.data(), connection.read(piece).value_or(0)};
}

void send_all(const Socket& connection, std::string_view text) {
  for (std::optional<std::size_t> sent; !text.empty() && (sent = connection.write(text));) {
    text.remove_prefix(*sent);
    static_cast<void>(connection.wait_to_write(std::chrono::seconds(1)));
  }
}

}  // namespace

WebHost::WebHost(std::filesystem::path folder) : folder_(std::move(folder)) {
  set_variable("XDG_CACHE_HOME", caches_.path().string());
  behave({});
  set_variable("no_proxy", "127.0.0.1");
  thread_ = std::thread([this] {
    while (!stopping_) {
      if (listener_.wait_to_read(std::chrono::milliseconds(10)) == Socket::State::ready)
        answer(listener_.accept());
    }
  });
}

WebHost::~WebHost() {
  stopping_ = true;
  thread_.join();
  set_variable("XDG_CACHE_HOME", "");
}

std::string WebHost::url(const std::string& file) const {
  return fmt::format("http://127.0.0.1:{}/{}", listener_.local_endpoint().port, file);
}

void WebHost::behave(const Manner& manner) {
  const std::scoped_lock lock(mutex_);
  manner_ = manner;
  // A busy machine must not pass for a stalled host.
  set_variable("MORRIS_TIMEOUT", manner.silent ? "1" : "60");
}

void WebHost::answer(const Socket& connection) {
  std::string request;
  while (request.find("\r\n\r\n") == std::string::npos) {
    const std::string more = receive(connection);
    if (more.empty()) return;
    request += more;
  }
  ++requests;
  const Manner manner = [&] {
    const std::scoped_lock lock(mutex_);
    if (manner_.requests == 0) manner_ = {};
    if (manner_.requests > 0) --manner_.requests;
    return manner_;
  }();
  // The read ends when the client gives up.
  if (manner.silent) receive(connection);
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
  send_all(connection, reply);
}

}  // namespace morris::test
