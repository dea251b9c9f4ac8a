// What passes between the site and the server that speaks HTTP.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace morris {

inline constexpr const char* loopback = "127.0.0.1";
inline constexpr int default_port = 8099;
/// The limit on the request line, and on each header.
inline constexpr std::size_t max_line_bytes = 8192;
/// The limit on the request line and all headers together.
inline constexpr std::size_t max_head_bytes = std::size_t{64} << 10;

inline std::string_view before(std::string_view text, char end) { return text.substr(0, text.find(end)); }

/// A header that is absent is empty, and one that is repeated has its values joined by commas.
struct HttpRequest {
  std::string method;
  /// The path and the query, as sent.
  std::string target;
  std::string host;
  std::string content_type;
  std::string content_length;
  /// Whether there is a Transfer-Encoding or a Content-Encoding, either of which hides the body's size.
  bool encoded = false;
  std::string body;
  /// The machine's own address, to which the client connected.
  std::string reached = loopback;
  /// Whether the client has hung up. Cheap enough to ask often, on the thread that answers.
  std::function<bool()> abandoned;
};

struct HttpReply {
  int status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

class Site;

/// Listens on an IP address, calls `ready` with the port, and serves until the process ends. Throws
/// SystemError if it cannot listen, or cannot start its threads.
void serve_http(const std::string& address, int port, const Site& site,
                const std::function<void(int)>& ready);

}  // namespace morris
