// The addresses at which the server listens, and the names by which a client may call it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace morris {

/// Reads an IP address or "localhost", and returns the address in its shortest form. Throws InputError.
std::string parse_address(std::string_view text);

/// Joins an address and a port as a URL has them: "127.0.0.1:8099", or "[::1]:8099".
std::string with_port(const std::string& address, int port);

/// Whether this address, or the value of a Host header, is one that only this machine's own browser uses.
bool is_local(std::string_view host);

/// Whether a request with this Host header is meant for a server that listens on `address`. Another site can
/// point its own name at the server, but cannot make a browser send a number or "localhost" for that name.
/// Any port passes, since a tunnel may use another.
bool is_meant_for(std::string_view host, const std::string& address);

/// The addresses at which a server that listens on `address` can be reached. For 0.0.0.0 and :: they are the
/// loopback's and each network's.
std::vector<std::string> addresses_behind(const std::string& address);

}  // namespace morris
