#include "platform/program/socket.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

#ifdef _WIN32
#include "platform/program/windows/socket_calls.hpp"
#else
#include "platform/program/posix/socket_calls.hpp"
#endif

namespace morris {
namespace {

socket_calls::Native native_socket(std::intptr_t socket) { return static_cast<socket_calls::Native>(socket); }

socket_calls::Length length_for_one_call(std::size_t bytes) {
  return static_cast<socket_calls::Length>(std::min<std::size_t>(bytes, INT_MAX));
}

void enable_option(std::intptr_t socket, int level, int option) {
  const int on = 1;
  ::setsockopt(native_socket(socket), level, option, reinterpret_cast<const char*>(&on), sizeof on);
}

// POLLHUP does not count as broken: some systems give it as soon as the other end has finished writing.
Socket::State wait_for_event(std::intptr_t socket, short event, std::chrono::milliseconds time) {
  pollfd request{.fd = native_socket(socket), .events = event};
  if (socket_calls::poll(request, static_cast<int>(time.count())) <= 0) return Socket::State::idle;
  return (request.revents & POLLERR) != 0 ? Socket::State::broken : Socket::State::ready;
}

}  // namespace

std::optional<std::string> shortest_address(const std::string& text) {
  socket_calls::start();
  in6_addr bytes{};
  std::array<char, INET6_ADDRSTRLEN> shortest{};
  for (const int family : {AF_INET, AF_INET6}) {
    if (::inet_pton(family, text.c_str(), &bytes) == 1)
      return ::inet_ntop(family, &bytes, shortest.data(), shortest.size());
  }
  return std::nullopt;
}

Socket::Socket(std::intptr_t socket) : socket_(socket) {
  if (socket == none) throw std::system_error(socket_calls::error());
  socket_calls::keep_from_children(native_socket(socket));
}

Socket::~Socket() {
  if (socket_ != none) socket_calls::close(native_socket(socket_));
}

Socket Socket::listen(const Endpoint& endpoint) {
  socket_calls::start();
  const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (::getaddrinfo(endpoint.address.c_str(), std::to_string(endpoint.port).c_str(), &hints, &found) != 0)
    throw std::system_error(std::make_error_code(std::errc::address_not_available));
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> name(found, ::freeaddrinfo);
  Socket listener(static_cast<std::intptr_t>(::socket(name->ai_family, SOCK_STREAM, 0)));
  if constexpr (socket_calls::must_reuse_address) enable_option(listener.socket_, SOL_SOCKET, SO_REUSEADDR);
  if (::bind(native_socket(listener.socket_), name->ai_addr, name->ai_addrlen) != 0 ||
      ::listen(native_socket(listener.socket_), SOMAXCONN) != 0)
    throw std::system_error(socket_calls::error());
  return listener;
}

Socket Socket::accept() const {
  Socket connection(static_cast<std::intptr_t>(::accept(native_socket(socket_), nullptr, nullptr)));
  socket_calls::never_wait(native_socket(connection.socket_));
  enable_option(connection.socket_, IPPROTO_TCP, TCP_NODELAY);
  return connection;
}

Endpoint Socket::local_endpoint() const {
  sockaddr_storage storage{};
  auto* const name = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> address{};
  std::array<char, NI_MAXSERV> port{};
  ::getsockname(native_socket(socket_), name, &size);
  ::getnameinfo(name, size, address.data(), address.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
  return {address.data(), std::stoi(port.data())};
}

Socket::State Socket::wait_to_read(std::chrono::milliseconds time) const {
  return wait_for_event(socket_, POLLIN, time);
}

Socket::State Socket::wait_to_write(std::chrono::milliseconds time) const {
  return wait_for_event(socket_, POLLOUT, time);
}

std::optional<std::size_t> Socket::read(std::span<char> bytes) const {
  const auto count = ::recv(native_socket(socket_), bytes.data(), length_for_one_call(bytes.size()), 0);
  return count >= 0 ? std::optional<std::size_t>(count) : std::nullopt;
}

std::optional<std::size_t> Socket::write(std::string_view bytes) const {
  const auto count = ::send(native_socket(socket_), bytes.data(), length_for_one_call(bytes.size()),
                            socket_calls::write_flags);
  if (count >= 0) return count;
  return socket_calls::error() == std::errc::operation_would_block ? std::optional<std::size_t>(0)
                                                                   : std::nullopt;
}

void Socket::finish_writing() const { ::shutdown(native_socket(socket_), socket_calls::end_of_writing); }

}  // namespace morris
