#include "tools/serve/hosts.hpp"

#include <fmt/format.h>

#include <optional>

#include "morris/text.hpp"
#include "platform/program/socket.hpp"
#include "tools/serve/http.hpp"

namespace morris {
namespace {

std::optional<std::string> as_address(std::string_view text) {
  if (fold(text) == "localhost") return loopback;
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  return shortest_address(std::string(text));
}

std::optional<std::string> address_in(std::string_view host) {
  if (auto whole = as_address(host)) return whole;
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon == std::string_view::npos || host[colon] != ':') return std::nullopt;
  return as_address(host.substr(0, colon));
}

bool is_wildcard(const std::string& address) { return address == "0.0.0.0" || address == "::"; }

}  // namespace

std::string parse_address(std::string_view text) {
  if (const auto address = as_address(text)) return *address;
  throw InputError(fmt::format(
      "--host needs an IP address without a port, such as 0.0.0.0 for all of this machine's, and {} is none",
      in_quotes(text)));
}

std::string with_port(const std::string& address, int port) {
  return fmt::format("{}:{}", address.find(':') == std::string::npos ? address : '[' + address + ']', port);
}

bool is_local(std::string_view host) {
  const std::optional<std::string> address = address_in(host);
  return address == loopback || address == "::1";
}

bool is_meant_for(std::string_view host, const std::string& address) {
  // Behind a container's or a router's forwarded port, the client names an address that is not this
  // machine's.
  const std::optional<std::string> named = address_in(host);
  return is_local(host) || (named && (*named == address || is_wildcard(address)));
}

std::vector<std::string> addresses_behind(const std::string& address) {
  if (!is_wildcard(address)) return {address};
  std::vector<std::string> found = {address == "::" ? "::1" : loopback};
  for (const std::string& each : network_addresses()) {
    // Browsers cannot open a link-local address.
    if ((each.find(':') != std::string::npos) == (address == "::") && !each.starts_with("fe80:"))
      found.push_back(each);
  }
  return found;
}

}  // namespace morris
