// The calls on sockets that differ between systems.
#pragma once

#include "platform/windows/win32.hpp"
// These headers need windows.h before them, without its older sockets.
#include <winsock2.h>
#include <ws2tcpip.h>

namespace morris::socket_calls {

using Native = SOCKET;
using Length = int;

inline constexpr int end_of_writing = SD_SEND;
/// A server that is started again gets its port anyway. SO_REUSEADDR would let two servers share one.
inline constexpr bool must_reuse_address = false;
inline constexpr int write_flags = 0;

inline void start() {
  WSADATA details{};
  [[maybe_unused]] static const int started = ::WSAStartup(MAKEWORD(2, 2), &details);
}

/// The errors that callers tell apart get the codes of POSIX.
inline std::error_code error() {
  const int code = ::WSAGetLastError();
  if (code == WSAEWOULDBLOCK) return std::make_error_code(std::errc::operation_would_block);
  if (code == WSAEADDRNOTAVAIL) return std::make_error_code(std::errc::address_not_available);
  return windows_error(code);
}

inline void close(Native socket) { ::closesocket(socket); }

inline void keep_from_children(Native socket) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a socket is a handle
  ::SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
}

inline void never_wait(Native socket) {
  u_long on = 1;
  ::ioctlsocket(socket, FIONBIO, &on);
}

inline int poll(pollfd& request, int milliseconds) { return ::WSAPoll(&request, 1, milliseconds); }

}  // namespace morris::socket_calls
