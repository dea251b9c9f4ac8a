#include <array>

#include "platform/program/socket.hpp"
#include "platform/program/windows/socket_calls.hpp"
// This header needs those of the sockets before it.
#include <iphlpapi.h>

namespace morris {

std::vector<std::string> network_addresses() {
  socket_calls::start();
  constexpr ULONG only_unicast = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  std::vector<IP_ADAPTER_ADDRESSES> buffer;
  ULONG status = ERROR_BUFFER_OVERFLOW;
  for (ULONG bytes = 16384; status == ERROR_BUFFER_OVERFLOW;) {
    buffer.resize(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    status = ::GetAdaptersAddresses(AF_UNSPEC, only_unicast, nullptr, buffer.data(), &bytes);
  }
  std::vector<std::string> addresses;
  if (status != ERROR_SUCCESS) return addresses;
  for (const IP_ADAPTER_ADDRESSES* adapter = buffer.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK) continue;
    for (const auto* each = adapter->FirstUnicastAddress; each != nullptr; each = each->Next) {
      std::array<char, NI_MAXHOST> text{};
      if (::getnameinfo(each->Address.lpSockaddr, each->Address.iSockaddrLength, text.data(), text.size(),
                        nullptr, 0, NI_NUMERICHOST) == 0)
        addresses.emplace_back(text.data());
    }
  }
  return addresses;
}

}  // namespace morris
