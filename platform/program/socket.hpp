// TCP, as much as a server needs.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace morris {

/// An IP address in its shortest form. Empty if the text is none.
std::optional<std::string> shortest_address(const std::string& text);

/// This machine's addresses on its networks, of IPv4 and of IPv6, without those of the loopback.
std::vector<std::string> network_addresses();

struct Endpoint {
  std::string address;
  int port = 0;
};

class Socket {
 public:
  enum class State : std::uint8_t { idle, ready, broken };

  /// Listens on an IP address. Port 0 is any free one. Throws std::system_error.
  static Socket listen(const Endpoint& endpoint);
  /// Waits for a connection, on which no read or write waits. Throws std::system_error.
  [[nodiscard]] Socket accept() const;

  Socket(Socket&& other) noexcept : socket_(std::exchange(other.socket_, none)) {}
  Socket& operator=(Socket&&) = delete;
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  /// This machine's end.
  [[nodiscard]] Endpoint local_endpoint() const;

  /// Waits at most so long for bytes, for their end, or for a connection to accept.
  [[nodiscard]] State wait_to_read(std::chrono::milliseconds time) const;
  [[nodiscard]] State wait_to_write(std::chrono::milliseconds time) const;

  /// Reads from a socket that is ready. Returns 0 at the end, and nothing if the connection is broken.
  [[nodiscard]] std::optional<std::size_t> read(std::span<char> bytes) const;
  /// Writes as many bytes as there is room for. Returns nothing if the connection is broken.
  [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes) const;
  /// Tells the other end that no more will come.
  void finish_writing() const;

 private:
  static constexpr std::intptr_t none = -1;

  /// Takes what a call has returned, and throws its error if that is no socket.
  explicit Socket(std::intptr_t socket);

  std::intptr_t socket_;
};

}  // namespace morris
