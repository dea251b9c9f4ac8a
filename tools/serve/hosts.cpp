#include "tools/serve/hosts.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <array>
#include <memory>
#include <optional>

#include "morris/text.hpp"
#include "tools/serve/http.hpp"

namespace morris {
namespace {

std::string address_text(int family, const void* bytes) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return ::inet_ntop(family, bytes, text.data(), text.size());
}

std::optional<std::string> as_address(std::string_view text) {
  if (fold(text) == "localhost") return loopback;
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  in6_addr bytes{};
  for (const int family : {AF_INET, AF_INET6}) {
    if (::inet_pton(family, std::string(text).c_str(), &bytes) == 1) return address_text(family, &bytes);
  }
  return std::nullopt;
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
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return found;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> interfaces(first, ::freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || (each->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP) continue;
    if (each->ifa_addr->sa_family == AF_INET && address != "::")
      found.push_back(address_text(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr));
    if (each->ifa_addr->sa_family == AF_INET6 && address == "::") {
      const in6_addr& bytes = reinterpret_cast<const sockaddr_in6*>(each->ifa_addr)->sin6_addr;
      // Browsers cannot open a link-local address.
      if (!IN6_IS_ADDR_LINKLOCAL(&bytes)) found.push_back(address_text(AF_INET6, &bytes));
    }
  }
  return found;
}

}  // namespace morris
