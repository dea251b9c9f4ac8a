// An HTTP/1.1 server with a thread for each connection. Boost.Beast parses the requests. It is all headers,
// so the other commands load nothing for it.
#include <fmt/format.h>

#include <array>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <chrono>
#include <future>
#include <mutex>
#include <thread>

#include "morris/errors.hpp"
#include "platform/program/socket.hpp"
#include "platform/resources.hpp"
#include "tools/serve/hosts.hpp"
#include "tools/serve/site.hpp"

namespace morris {
namespace {

namespace http = boost::beast::http;
using RequestHead = http::request<http::empty_body>;
using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

/// A connection holds a thread for as long as it is open. Further ones wait.
constexpr std::size_t max_connections = 64;
constexpr milliseconds idle_time(5000);
/// The time that a client has to send a whole request, or to take a whole reply.
constexpr milliseconds transfer_time(10'000);
constexpr milliseconds linger_time(1000);
/// Requests with longer bodies are read and answered one at a time.
constexpr std::size_t long_body_bytes = 32768;
/// Every reply begins with these bytes, whatever its status.
constexpr std::string_view reply_start = "HTTP/1.1 ";

Socket listen_on(const std::string& address, int port) {
  try {
    return Socket::listen({address, port});
  } catch (const std::system_error& error) {
    throw SystemError(fmt::format(
        "cannot listen on {}: {}. {}", with_port(address, port), error.code().message(),
        error.code() == std::errc::address_not_available
            ? "--host needs one of this machine's addresses, or 0.0.0.0 for all"
            : "morris may be running already. If not, choose another port, or any free one with --port 0"));
  }
}

HttpRequest request_of(const RequestHead& head, const std::string& reached) {
  const auto header = [&](http::field name) {
    std::string values;
    const auto [first, last] = head.equal_range(name);
    for (auto field = first; field != last; ++field)
      values += (field == first ? "" : ",") + std::string(field->value());
    return values;
  };
  return {
      .method = std::string(head.method_string()),
      .target = std::string(head.target()),
      .host = header(http::field::host),
      .content_type = header(http::field::content_type),
      .content_length = header(http::field::content_length),
      .encoded = head.count(http::field::transfer_encoding) + head.count(http::field::content_encoding) > 0,
      .reached = reached};
}

class Connection {
 public:
  Connection(const Socket& listener, const Site& site, std::mutex& long_bodies)
      : socket_(listener.accept()), site_(site), long_bodies_(long_bodies) {}

  void serve() {
    while (serve_request()) {
    }
    // Closing with input unread would reset the connection, and the client might never see its refusal.
    socket_.finish_writing();
    for (allow(linger_time); receive();) input_.clear();
  }

 private:
  /// Returns whether the connection may go on. It never does with a body unread, which would be taken for the
  /// next request.
  bool serve_request() {
    allow(idle_time);
    if (input_.empty() && !receive()) return false;
    allow(transfer_time);
    http::request_parser<http::empty_body> parser;
    const RequestHead& head = parser.get();
    if (const auto status = read_head(parser)) return send(Site::unreadable(*status), head, false);
    HttpRequest request = request_of(head, reached_);
    if (const auto refusal = site_.screen(request)) return send(*refusal, head, false);

    const std::size_t body_bytes = parser.content_length().value_or(0);
    if (body_bytes <= long_body_bytes) return answer(head, std::move(request), body_bytes);
    const std::scoped_lock lock(long_bodies_);
    allow(transfer_time);
    const bool goes_on = answer(head, std::move(request), body_bytes);
    trim_heap();
    return goes_on;
  }

  /// Returns the status that refuses a head which is malformed, incomplete or past a limit.
  std::optional<int> read_head(http::request_parser<http::empty_body>& parser) {
    parser.header_limit(max_head_bytes);
    // The site refuses a long body by its head, and says why.
    parser.body_limit(UINT64_MAX);
    boost::beast::error_code error;
    std::size_t parsed = 0;
    do {
      parsed += parser.put(boost::asio::const_buffer(&input_[parsed], input_.size() - parsed), error);
    } while (error == http::error::need_more && parsed <= max_head_bytes && receive());
    if (std::min(input_.find('\n'), input_.size()) >= max_line_bytes) return 414;
    input_.erase(0, parsed);
    const bool long_header = std::ranges::any_of(parser.get(), [](const auto& field) {
      return field.name_string().size() + field.value().size() + sizeof ": \r" > max_line_bytes;
    });
    return error || parsed > max_head_bytes || long_header ? std::optional(400) : std::nullopt;
  }

  /// Reads the body and replies. Returns whether the connection may go on.
  bool answer(const RequestHead& head, HttpRequest request, std::size_t body_bytes) {
    if (boost::beast::iequals(head[http::field::expect], "100-continue") &&
        !write("HTTP/1.1 100 Continue\r\n\r\n"))
      return false;
    while (input_.size() < body_bytes) {
      if (!receive()) return send(Site::unreadable(400), head, false);
    }
    // The request takes the buffer itself, so that an idle connection does not keep a long body's memory.
    std::swap(request.body, input_);
    input_ = request.body.substr(body_bytes);
    request.body.resize(body_bytes);
    request.abandoned = [this] { return client_has_gone(); };
    // A client of HTTP/1.0 would need to be told that the connection stays open.
    return send(site_.respond(request), head, head.keep_alive() && head.version() >= 11);
  }

  /// Returns whether the connection may go on.
  bool send(const HttpReply& reply, const RequestHead& head, bool keep_alive) {
    std::string text =
        fmt::format("{}{} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n", reply_start, reply.status,
                    std::string(http::obsolete_reason(http::status(reply.status))), reply.content_type,
                    reply.body.size());
    for (const auto& [name, value] : reply.headers) text += fmt::format("{}: {}\r\n", name, value);
    text += keep_alive ? "\r\n" : "Connection: close\r\n\r\n";
    if (head.method() != http::verb::head) text += reply.body;
    allow(transfer_time);
    return write(std::string_view(text).substr(std::exchange(sent_early_, 0))) && keep_alive;
  }

  /// A client that has only closed its sending side looks the same as one that has gone, until it is sent
  /// something, which only the latter answers with a reset. So it is sent the start of its reply, a byte at a
  /// time and ever more slowly, since it may yet leave.
  bool client_has_gone() {
    const Clock::time_point now = Clock::now();
    if (gone_ || now < next_check_) return gone_;
    next_check_ = now + milliseconds(10);
    const Socket::State state = socket_.wait_to_read(milliseconds(0));
    gone_ = state == Socket::State::broken;
    if (state != Socket::State::ready || input_.size() > max_head_bytes) return gone_;
    // Further requests are read ahead, since they would hide the end of the input behind them.
    std::optional<std::size_t> bytes = read_some();
    if (bytes == 0 && (sent_early_ == 0 || now >= next_early_byte_) && sent_early_ < reply_start.size()) {
      next_early_byte_ = now + milliseconds(250 << sent_early_);
      bytes = socket_.write(reply_start.substr(sent_early_, 1));
      sent_early_ += bytes.value_or(0);
    }
    return gone_ = !bytes;
  }

  /// Sets the deadline of the calls to `receive` and `write` that follow.
  void allow(milliseconds time) { deadline_ = Clock::now() + time; }

  /// Adds to `input_`. Returns false at the end of the input or of the time.
  bool receive() {
    const milliseconds time = time_left();
    return time.count() > 0 && socket_.wait_to_read(time) != Socket::State::idle && read_some() > 0;
  }

  bool write(std::string_view text) {
    for (std::optional<std::size_t> bytes; (bytes = socket_.write(text));) {
      text.remove_prefix(*bytes);
      if (text.empty()) return true;
      const milliseconds time = time_left();
      if (time.count() <= 0 || socket_.wait_to_write(time) == Socket::State::idle) break;
    }
    return false;
  }

  [[nodiscard]] milliseconds time_left() const {
    return std::chrono::ceil<milliseconds>(deadline_ - Clock::now());
  }

  std::optional<std::size_t> read_some() {
    const std::optional<std::size_t> bytes = socket_.read(chunk_);
    input_.append(chunk_.data(), bytes.value_or(0));
    return bytes;
  }

  Socket socket_;
  std::string reached_ = socket_.local_endpoint().address;
  const Site& site_;
  std::mutex& long_bodies_;
  Clock::time_point deadline_;
  std::array<char, 16384> chunk_{};
  /// What has been received and not yet parsed.
  std::string input_;
  /// How much of `reply_start` has gone ahead of the next reply.
  std::size_t sent_early_ = 0;
  Clock::time_point next_early_byte_;
  Clock::time_point next_check_;
  bool gone_ = false;
};

}  // namespace

void serve_http(const std::string& address, int port, const Site& site,
                const std::function<void(int)>& ready) {
  // Cached blocks pass from thread to thread, so heaps of their own would grow far beyond the cache.
  share_one_heap();
  const Socket listener = listen_on(address, port);
  std::mutex long_bodies;
  std::vector<std::future<void>> threads;
  // No thread serves until all have started. An exception before then breaks this promise, which ends them.
  std::promise<void> start;
  const auto serve = [&, started = start.get_future().share()] {
    for (started.get();;) {
      try {
        Connection(listener, site, long_bodies).serve();
      } catch (const std::exception&) {
        // Out of descriptors or memory, most likely, which a pause may mend.
        std::this_thread::sleep_for(milliseconds(10));
      }
    }
  };
  threads.reserve(max_connections);
  try {
    while (threads.size() < max_connections) threads.push_back(std::async(std::launch::async, serve));
  } catch (const std::system_error& error) {
    throw SystemError(fmt::format("cannot start the server's {} threads: {}", max_connections, error.what()));
  }
  ready(listener.local_endpoint().port);
  start.set_value();
  threads.front().get();
}

}  // namespace morris
