// The limits that every POSIX system tells of in the same way.
#include <sys/resource.h>

#include <algorithm>

#include "platform/paths.hpp"
#include "platform/resources.hpp"

namespace morris {
namespace {

std::uint64_t soft_limit(int resource) {
  rlimit limit{};
  return ::getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : no_limit;
}

}  // namespace

std::uint64_t available_address_space() {
  const std::uint64_t limit = std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA));
  return limit == no_limit ? no_limit : limit - std::min(limit, reserved_memory());
}

int threads_that_fit(int wanted) {
  const std::uint64_t space = soft_limit(RLIMIT_AS);
  if (space == no_limit) return wanted;
  share_one_heap();
  const std::uint64_t stack = soft_limit(RLIMIT_STACK);
  return static_cast<int>(
      std::clamp<std::uint64_t>(space / 8 / (stack == no_limit ? std::uint64_t{8} << 20 : stack), 1, wanted));
}

std::uint64_t descriptor_limit() { return soft_limit(RLIMIT_NOFILE); }

std::uint64_t available_disk(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::space_info space = std::filesystem::space(nearest_existing(folder), error);
  return error ? no_limit : space.available;
}

}  // namespace morris
