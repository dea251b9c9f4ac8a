#include "tests/support/environment.hpp"

#include "platform/windows/win32.hpp"

namespace morris::test {

void set_variable(const std::string& name, const std::string& value) {
  ::SetEnvironmentVariableW(to_utf16(name).c_str(), value.empty() ? nullptr : to_utf16(value).c_str());
}

std::uint64_t FewDescriptors::exchange_limit(std::uint64_t most) { return most; }

}  // namespace morris::test
