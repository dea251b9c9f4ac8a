// The calls on sockets that differ between systems.
#pragma once

#include <arpa/inet.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "platform/handle.hpp"

namespace morris::socket_calls {

using Native = int;
using Length = std::size_t;

inline constexpr int end_of_writing = SHUT_WR;
/// Whether a server that is started again needs SO_REUSEADDR to have its port at once.
inline constexpr bool must_reuse_address = true;
#ifdef MSG_NOSIGNAL
inline constexpr int write_flags = MSG_NOSIGNAL;
#else
inline constexpr int write_flags = 0;
#endif

inline void start() {}
inline std::error_code error() { return last_error(); }
inline void close(Native socket) { ::close(socket); }
inline void keep_from_children(Native socket) { ::fcntl(socket, F_SETFD, FD_CLOEXEC); }
inline void never_wait(Native socket) { ::fcntl(socket, F_SETFL, O_NONBLOCK); }
inline int poll(pollfd& request, int milliseconds) { return ::poll(&request, 1, milliseconds); }

}  // namespace morris::socket_calls
