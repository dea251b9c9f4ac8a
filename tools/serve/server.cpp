// The only user of Boost.Beast, which reads and writes HTTP. It is all headers, so other commands load
// nothing for it.
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <chrono>
#include <deque>
#include <future>
#include <mutex>
#include <sstream>
#include <thread>

#include "morris/errors.hpp"
#include "tools/serve/hosts.hpp"
#include "tools/serve/http.hpp"
#include "tools/serve/turns.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace morris {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using Request = http::request<http::string_body>;
using Clock = std::chrono::steady_clock;

/// A connection holds a thread for as long as it is open. Further ones wait.
constexpr std::size_t max_connections = 64;
constexpr std::chrono::seconds idle_time(5);
/// To send a whole request, or to take a whole reply.
constexpr std::chrono::seconds transfer_time(10);
constexpr std::chrono::seconds linger_time(1);
constexpr std::size_t read_bytes = 16384;
/// Requests with longer bodies are read and answered one at a time.
constexpr std::size_t long_body_bytes = 32768;

/// Glibc gives threads heaps of their own, each of which keeps the most that it ever held. Cached blocks pass
/// from thread to thread, so the sum would grow far beyond the cache.
void share_one_heap() {
#ifdef __GLIBC__
  ::mallopt(M_ARENA_MAX, 1);
#endif
}

void return_free_memory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

/// Every reply begins so, whatever its status.
constexpr std::string_view reply_start = "HTTP/1.1 ";

/// Finds out whether a client still waits for its reply. One that has only closed its sending side looks the
/// same as one that has gone, until it is sent something, which only the latter answers with a reset. So it
/// is sent the start of its reply, a byte at a time.
class ClientWatch {
 public:
  /// Further requests that arrive meanwhile are added to `input`, since they would hide the end behind them.
  ClientWatch(int socket, beast::flat_buffer& input) : socket_(socket), input_(input) {}

  /// How much of `reply_start` has been sent.
  [[nodiscard]] std::size_t sent() const { return sent_; }

  bool has_gone() {
    const Clock::time_point now = Clock::now();
    if (gone_ || now < next_look_) return gone_;
    next_look_ = now + look_interval;
    pollfd state{.fd = socket_, .events = POLLIN};
    if (::poll(&state, 1, 0) <= 0) return false;
    gone_ = (state.revents & (POLLERR | POLLHUP)) != 0;
    if (gone_ || input_.size() > max_head_bytes) return gone_;
    const ssize_t bytes = ::recv(socket_, input_.prepare(read_bytes).data(), read_bytes, MSG_DONTWAIT);
    if (bytes > 0) input_.commit(bytes);
    if (bytes == 0 && now >= next_byte_ && sent_ < reply_start.size()) {
      // The client may yet leave, so the few bytes are spread over a long time.
      next_byte_ = now + first_byte_interval * (1 << sent_);
      if (::send(socket_, &reply_start[sent_], 1, MSG_DONTWAIT | MSG_NOSIGNAL) == 1) ++sent_;
    }
    return gone_ = bytes < 0 && errno == ECONNRESET;
  }

 private:
  static constexpr std::chrono::milliseconds look_interval{10};
  static constexpr std::chrono::milliseconds first_byte_interval{250};

  int socket_;
  beast::flat_buffer& input_;
  Clock::time_point next_look_;
  Clock::time_point next_byte_;
  std::size_t sent_ = 0;
  bool gone_ = false;
};

HttpRequest head_of(const Request& request) {
  const auto header = [&](http::field name) {
    std::string values;
    const auto [first, last] = request.equal_range(name);
    for (auto field = first; field != last; ++field)
      values += (field == first ? "" : ",") + std::string(field->value());
    return values;
  };
  return {
      .method = std::string(request.method_string()),
      .target = std::string(request.target()),
      .host = header(http::field::host),
      .content_type = header(http::field::content_type),
      .content_length = header(http::field::content_length),
      .encoded =
          request.count(http::field::transfer_encoding) + request.count(http::field::content_encoding) > 0};
}

/// Serves one connection after another. Only the library's asynchronous calls take a deadline, so each is
/// started and then waited for.
class Worker {
 public:
  Worker(const HttpService& service, Turns& long_bodies) : service_(service), long_bodies_(long_bodies) {}

  void serve_next(Tcp::acceptor& acceptor, std::mutex& accepting) {
    try {
      {
        const std::scoped_lock lock(accepting);
        acceptor.accept(stream_.socket());
      }
      stream_.socket().set_option(Tcp::no_delay(true));
      while (exchange()) {
      }
      linger();
    } catch (const std::exception&) {
      // Out of descriptors or memory, most likely, which a pause may mend.
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    stream_.close();
    input_.clear();
  }

 private:
  struct Done {
    beast::error_code error;
    std::size_t bytes = 0;
  };

  struct Handler {
    Done* done;
    void operator()(beast::error_code error, std::size_t bytes) const { *done = {error, bytes}; }
  };

  template <class Start>
  Done await(Start&& start) {
    Done done;
    start(Handler{&done});
    events_.restart();
    events_.run();
    return done;
  }

  bool receive() {
    const Done done =
        await([&](Handler handler) { stream_.async_read_some(input_.prepare(read_bytes), handler); });
    input_.commit(done.bytes);
    return !done.error;
  }

  bool write(std::string_view head, std::string_view body = {}) {
    const std::array parts = {asio::buffer(head.data(), head.size()), asio::buffer(body.data(), body.size())};
    return !await([&](Handler handler) { asio::async_write(stream_, parts, handler); }).error;
  }

  /// The client has the first `sent` bytes already.
  bool send(const HttpReply& reply, const Request& request, bool keep_alive, std::size_t sent = 0) {
    http::response<http::string_body> response;
    response.result(reply.status);
    response.set(http::field::content_type, reply.content_type);
    for (const auto& [name, value] : reply.headers) response.set(name, value);
    response.content_length(reply.body.size());
    response.keep_alive(keep_alive);
    std::ostringstream head;
    head << response.base();
    const std::string_view body = request.method() == http::verb::head ? std::string_view() : reply.body;
    stream_.expires_after(transfer_time);
    return write(head.str().substr(sent), body) && keep_alive;
  }

  /// The status for a head that is malformed or passes a limit.
  [[nodiscard]] std::optional<int> fault_in_head(const Request& request, const Done& read) const {
    const std::string_view unparsed(static_cast<const char*>(input_.data().data()), input_.size());
    const std::size_t first_line =
        request.target().empty()
            ? std::min(unparsed.find('\n'), unparsed.size())
            : request.method_string().size() + request.target().size() + sizeof "  HTTP/1.1\r";
    if (first_line > max_line_bytes) return 414;
    const bool long_header = std::ranges::any_of(request, [](const auto& field) {
      return field.name_string().size() + field.value().size() + sizeof ": \r" > max_line_bytes;
    });
    return read.error || read.bytes > max_head_bytes || long_header ? std::optional(400) : std::nullopt;
  }

  /// Returns whether the connection may go on. It never does with a body unread, which would be taken for the
  /// next request.
  bool exchange() {
    stream_.expires_after(idle_time);
    if (input_.size() == 0 && !receive()) return false;
    stream_.expires_after(transfer_time);
    http::request_parser<http::string_body> parser;
    parser.header_limit(max_head_bytes);
    // The service refuses a long body by its head, and says why.
    parser.body_limit(UINT64_MAX);
    const Done head =
        await([&](Handler handler) { http::async_read_header(stream_, input_, parser, handler); });
    Request& read = parser.get();
    if (const auto status = fault_in_head(read, head)) return send(service_.unreadable(*status), read, false);

    HttpRequest request = head_of(read);
    request.reached = stream_.socket().local_endpoint().address().to_string();
    if (const auto refusal = service_.screen(request)) return send(*refusal, read, false);
    if (parser.content_length().value_or(0) <= long_body_bytes) return answer(parser, std::move(request));
    const Turns::Turn turn(long_bodies_);
    stream_.expires_after(transfer_time);
    const bool goes_on = answer(parser, std::move(request));
    return_free_memory();
    return goes_on;
  }

  /// Reads the body and replies. Returns as `exchange` does.
  bool answer(http::request_parser<http::string_body>& parser, HttpRequest request) {
    Request& read = parser.get();
    if (beast::iequals(read[http::field::expect], "100-continue") && !write("HTTP/1.1 100 Continue\r\n\r\n"))
      return false;
    if (!parser.is_done() &&
        await([&](Handler handler) { http::async_read(stream_, input_, parser, handler); }).error)
      return send(service_.unreadable(400), read, false);
    request.body = std::move(read.body());
    ClientWatch client(stream_.socket().native_handle(), input_);
    request.abandoned = [&] { return client.has_gone(); };
    const HttpReply reply = service_.respond(request);
    // A client of HTTP/1.0 would need to be told that the connection stays open.
    return send(reply, read, read.keep_alive() && read.version() >= 11, client.sent());
  }

  /// Closing with input unread would reset the connection, and the client might never see its refusal.
  void linger() {
    beast::error_code gone;
    if (stream_.socket().shutdown(Tcp::socket::shutdown_send, gone); gone) return;
    stream_.expires_after(linger_time);
    while (receive()) input_.clear();
  }

  const HttpService& service_;
  Turns& long_bodies_;
  asio::io_context events_{1};
  beast::tcp_stream stream_{events_};
  beast::flat_buffer input_;
};

Tcp::acceptor listen_on(asio::io_context& events, const std::string& address, int port) {
  try {
    return {events, Tcp::endpoint(asio::ip::make_address(address), static_cast<std::uint16_t>(port))};
  } catch (const boost::system::system_error& error) {
    const bool is_foreign = error.code() == boost::system::errc::address_not_available;
    throw SystemError(
        fmt::format("cannot listen on {}: {}. {}", with_port(address, port), error.code().message(),
                    is_foreign ? "--host needs one of this machine's addresses, or 0.0.0.0 for all"
                               : "Choose another port, or any free one with --port 0"));
  }
}

}  // namespace

void serve_http(const std::string& address, int port, const HttpService& service,
                const std::function<void(int)>& ready) {
  share_one_heap();
  Turns long_bodies(1);
  asio::io_context events;
  Tcp::acceptor acceptor = listen_on(events, address, port);
  std::mutex accepting;
  std::deque<Worker> workers;
  std::vector<std::thread> threads;
  // No thread serves until all have started, so that a failure leaves none that cannot be joined.
  std::promise<bool> starting;
  const auto work = [&, started = starting.get_future().share()](Worker& worker) {
    while (started.get()) worker.serve_next(acceptor, accepting);
  };
  std::exception_ptr failure;
  try {
    threads.reserve(max_connections);
    while (threads.size() < max_connections)
      threads.emplace_back(work, std::ref(workers.emplace_back(service, long_bodies)));
    ready(acceptor.local_endpoint().port());
  } catch (const std::runtime_error& error) {
    failure = std::make_exception_ptr(
        SystemError(fmt::format("cannot start the server's {} threads: {}", max_connections, error.what())));
  } catch (...) {
    failure = std::current_exception();
  }
  starting.set_value(!failure);
  for (std::thread& thread : threads) thread.join();
  std::rethrow_exception(failure);
}

}  // namespace morris
