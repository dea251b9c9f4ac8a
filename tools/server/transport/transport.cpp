// The only user of cpp-httplib. It is a module that `serve` alone loads, because that library brings OpenSSL,
// zlib and Brotli, whose loading would take most of the time of a `morris query`.
#include <httplib.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "tools/server/http.hpp"

namespace morris {
namespace {

using Clock = std::chrono::steady_clock;

/// A connection holds a thread for as long as it is open. Further ones wait.
constexpr std::size_t max_connections = 64;
constexpr int requests_per_connection = 1000;
constexpr std::chrono::seconds idle_time(5);
/// To send a whole request, or to take a whole reply.
constexpr std::chrono::seconds transfer_time(10);
constexpr std::chrono::seconds linger_time(1);

/// What only some releases of cpp-httplib ask of a stream. Declared here, each is overridden under all of
/// them.
class StreamOfAnyRelease {
 public:
  virtual ~StreamOfAnyRelease() = default;
  [[nodiscard]] virtual bool is_writable() const = 0;                             // before 0.20
  virtual void get_local_ip_and_port(std::string& address, int& port) const = 0;  // since 0.11.4
  [[nodiscard]] virtual time_t duration() const = 0;                              // since 0.19
  [[nodiscard]] virtual bool wait_readable() const = 0;                           // since 0.20
  [[nodiscard]] virtual bool wait_writable() const = 0;                           // since 0.20
};

/// A socket that yields only so many bytes, and only until a deadline. cpp-httplib bounds neither the number
/// of headers nor the length of a line that it is still reading.
class Connection final : public httplib::Stream, StreamOfAnyRelease {
 public:
  explicit Connection(socket_t socket) : socket_(socket) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Closing with input unread would reset the connection, and the client might never see its refusal.
  ~Connection() override {
    ::shutdown(socket_, SHUT_WR);
    deadline_ = Clock::now() + linger_time;
    while (receive()) unread_ = {};
    ::close(socket_);
  }

  bool await_request() {
    deadline_ = Clock::now() + idle_time;
    if (unread_.empty() && !receive()) return false;
    deadline_ = Clock::now() + transfer_time;
    allow(max_head_bytes);
    return true;
  }

  void allow(std::size_t bytes) { allowance_ = bytes; }
  [[nodiscard]] std::size_t allowance() const { return allowance_; }

  bool flush() {
    if (output_.empty()) return true;
    deadline_ = Clock::now() + transfer_time;
    std::string_view rest = output_;
    while (!rest.empty() && await(POLLOUT)) {
      const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent <= 0) break;
      rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    output_.clear();
    return rest.empty();
  }

  ssize_t read(char* to, std::size_t size) override {
    if (allowance_ == 0) return 0;
    if (unread_.empty() && !(flush() && receive())) return -1;
    const std::size_t taken = unread_.copy(to, std::min(size, allowance_));
    unread_.remove_prefix(taken);
    allowance_ -= taken;
    return static_cast<ssize_t>(taken);
  }

  ssize_t write(const char* from, std::size_t size) override {
    output_.append(from, size);
    return static_cast<ssize_t>(size);
  }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool is_writable() const override { return true; }
  [[nodiscard]] bool wait_readable() const override { return true; }
  [[nodiscard]] bool wait_writable() const override { return true; }
  [[nodiscard]] time_t duration() const override { return 0; }
  [[nodiscard]] socket_t socket() const override { return socket_; }
  void get_remote_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}

 private:
  [[nodiscard]] bool await(short event) const {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now()).count();
    pollfd watched{socket_, event, 0};
    return left > 0 && ::poll(&watched, 1, static_cast<int>(left)) > 0;
  }

  bool receive() {
    const ssize_t size = await(POLLIN) ? ::recv(socket_, input_.data(), input_.size(), 0) : 0;
    if (size > 0) unread_ = {input_.data(), static_cast<std::size_t>(size)};
    return size > 0;
  }

  socket_t socket_;
  Clock::time_point deadline_;
  std::size_t allowance_ = 0;
  std::array<char, 16384> input_{};
  std::string_view unread_;
  std::string output_;
};

HttpRequest convert(const httplib::Request& request) {
  const auto header = [&](const char* name) {
    std::string values;
    const auto [first, last] = request.headers.equal_range(name);
    for (auto field = first; field != last; ++field) {
      if (field != first) values += ',';
      values += field->second;
    }
    return values;
  };
  return {.method = request.method,
          .target = request.target,
          .host = header("Host"),
          .content_type = header("Content-Type"),
          .content_length = header("Content-Length"),
          .encoded = request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"),
          .body = request.body};
}

void deliver(HttpReply reply, httplib::Response& response) {
  response.status = reply.status;
  response.body = std::move(reply.body);
  response.set_header("Content-Type", reply.content_type);
  // NOLINTNEXTLINE(readability-redundant-string-cstr): before 0.11 the library takes no other kind of name
  for (const auto& [name, value] : reply.headers) response.set_header(name.c_str(), value);
}

class Server final : public httplib::Server {
 public:
  explicit Server(const HttpService& service) : service_(service) {
    new_task_queue = [] { return new httplib::ThreadPool(max_connections); };
    set_keep_alive_max_count(requests_per_connection);
    set_keep_alive_timeout(idle_time.count());
    set_tcp_nodelay(true);
    // The default, SO_REUSEPORT, lets a second server share a busy port.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_pre_routing_handler([&service](const httplib::Request& request, httplib::Response& response) {
      std::optional<HttpReply> refusal = service.screen(convert(request));
      if (!refusal) return HandlerResponse::Unhandled;
      deliver(std::move(*refusal), response);
      return HandlerResponse::Handled;
    });
    const Handler respond = [&service](const httplib::Request& request, httplib::Response& response) {
      deliver(service.respond(convert(request)), response);
    };
    Get(".*", respond).Post(".*", respond);
    set_error_handler(Handler([&service](const httplib::Request& /*request*/, httplib::Response& response) {
      if (response.body.empty()) deliver(service.unreadable(response.status), response);
    }));
  }

  /// Returns the port, or -1.
  int open(int port) {
    if (port == 0) {
      port = bind_to_any_port(loopback);
    } else if (!bind_to_port(loopback, port)) {
      return -1;
    }
    // With the library's backlog of five, a burst of connections waits a second to be tried again.
    return port < 0 || ::listen(svr_sock_, SOMAXCONN) != 0 ? -1 : port;
  }

 private:
  bool process_and_close_socket(socket_t socket) override {
    Connection connection(socket);
    for (int left = requests_per_connection; left > 0 && connection.await_request(); --left) {
      if (!exchange(connection, left == 1)) break;
    }
    return true;
  }

  /// Returns whether the connection may go on. It never does with a body unread, which would be taken for
  /// the next request.
  bool exchange(Connection& connection, bool last) {
    bool admitted = false;
    bool closed = false;
    const bool answered = answer(connection, last, closed, [&](httplib::Request& request) {
      // Compressing costs far more than it saves on loopback, and many ranges exhaust memory.
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();
      const HttpRequest head = convert(request);
      admitted = !service_.screen(head);
      connection.allow(admitted && !head.content_length.empty() ? std::stoul(head.content_length) : 0);
      if (admitted) return;
      request.headers.erase("Expect");
      request.headers.erase("Connection");
      request.set_header("Connection", "close");
    });
    return connection.flush() && answered && admitted && !closed && connection.allowance() == 0;
  }

  /// Since 0.18 the library wants the addresses of both ends, which the service never reads.
  template <typename Setup>
  bool answer(Connection& connection, bool last, bool& closed, const Setup& setup) {
    if constexpr (requires { this->process_request(connection, last, closed, setup); }) {
      return this->process_request(connection, last, closed, setup);
    } else {
      return this->process_request(connection, loopback, 0, loopback, 0, last, closed, setup);
    }
  }

  const HttpService& service_;
};

}  // namespace

int morris_serve_http(int port, const HttpService& service, const std::function<void(int)>& ready) {
  Server server(service);
  const int bound = server.open(port);
  if (bound < 0) return errno;
  ready(bound);
  server.listen_after_bind();
  return errno;
}

}  // namespace morris
