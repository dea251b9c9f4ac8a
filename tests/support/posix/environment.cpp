#include "tests/support/environment.hpp"

#include <sys/resource.h>

#include <cstdlib>
#include <utility>

namespace morris::test {

void set_variable(const std::string& name, const std::string& value) {
  value.empty() ? ::unsetenv(name.c_str()) : ::setenv(name.c_str(), value.c_str(), 1);
}

std::uint64_t FewDescriptors::exchange_limit(std::uint64_t most) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const std::uint64_t usual = std::exchange(limit.rlim_cur, most);
  ::setrlimit(RLIMIT_NOFILE, &limit);
  return usual;
}

}  // namespace morris::test
