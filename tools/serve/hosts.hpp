// The addresses at which the server listens, and the names by which a client may call it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace morris {

/// An IP address or "localhost", as the address in its shortest form. Throws InputError.
std::string parse_address(std::string_view text);

/// "127.0.0.1:8099", "[::1]:8099".
std::string with_port(const std::string& address, int port);

/// Whether this address, or the value of a Host header, is one that only this machine's own browser uses.
bool is_local(std::string_view host);

/// Whether a request with this Host header is meant for a server that listens on `address`. Another site can
/// point its own name at the server, but cannot make a browser send a number or "localhost" for that name.
/// Any port passes, since a tunnel may use another.
bool is_meant_for(std::string_view host, const std::string& address);

/// Where such a server is to be found: for 0.0.0.0 or ::, on the loopback and on each network.
std::vector<std::string> addresses_behind(const std::string& address);

}  // namespace morris
