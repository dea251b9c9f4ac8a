#include "db/generate/resources.hpp"

#include <malloc.h>
#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// The number at a position in a file. Empty for "max" and -1, which mean no limit.
std::optional<std::uint64_t> read_number(const fs::path& path, int position = 0) {
  std::ifstream file(path);
  std::int64_t value = -1;
  for (int i = 0; i <= position; ++i) file >> value;
  return file && value >= 0 ? std::optional(static_cast<std::uint64_t>(value)) : std::nullopt;
}

std::optional<std::uint64_t> read_field(const fs::path& path, const std::string& key) {
  std::ifstream file(path);
  std::uint64_t value = 0;
  for (std::string word; file >> word;) {
    if (word == key && file >> value) return value;
  }
  return std::nullopt;
}

/// The folders of our control group and those above it, in both versions of the interface. Any may hold a
/// limit.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(file, number, ':') &&
                                               std::getline(file, controllers, ':') &&
                                               std::getline(file, group);) {
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
      continue;
    folders.push_back(root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller));
    for (const fs::path& part : fs::path(group).relative_path()) folders.push_back(folders.back() / part);
  }
  return folders;
}

std::uint64_t headroom(std::uint64_t limit, std::uint64_t used) { return limit - std::min(limit, used); }

}  // namespace

int available_processors(const fs::path& root) {
  auto processors = static_cast<std::uint64_t>(std::min(omp_get_num_procs(), omp_get_max_threads()));
  for (const fs::path& group : control_groups(root, "cpu")) {
    auto quota = read_number(group / "cpu.max");
    auto period = read_number(group / "cpu.max", 1);
    if (!quota) {
      quota = read_number(group / "cpu.cfs_quota_us");
      period = read_number(group / "cpu.cfs_period_us");
    }
    if (quota && period && *period > 0) processors = std::min(processors, (*quota + *period - 1) / *period);
  }
  return std::max(1, static_cast<int>(processors));
}

std::uint64_t available_memory(const fs::path& root) {
  const auto kilobytes = read_field(root / "proc/meminfo", "MemAvailable:");
  std::uint64_t available = kilobytes ? *kilobytes * 1024 : unlimited;
  for (const fs::path& group : control_groups(root, "memory")) {
    // A group's cached files give way, so only its anonymous memory counts as used.
    const fs::path statistics = group / "memory.stat";
    const auto used =
        read_field(statistics, "anon").value_or(read_field(statistics, "total_rss").value_or(0));
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      if (const auto limit = read_number(group / name))
        available = std::min(available, headroom(*limit, used));
    }
  }
  const std::uint64_t mapped = read_number(root / "proc/self/statm").value_or(0) * ::sysconf(_SC_PAGESIZE);
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
      available = std::min(available, headroom(limit.rlim_cur, mapped));
    }
  }
  return available;
}

int threads_that_fit(int wanted) {
  rlimit space{};
  rlimit stack{};
  if (::getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY ||
      ::getrlimit(RLIMIT_STACK, &stack) != 0)
    return wanted;
#ifdef M_ARENA_MAX
  // Each further arena would reserve 64 MB.
  ::mallopt(M_ARENA_MAX, 1);
#endif
  const std::uint64_t stack_bytes = stack.rlim_cur == RLIM_INFINITY ? std::uint64_t{8} << 20 : stack.rlim_cur;
  return static_cast<int>(std::clamp<std::uint64_t>(space.rlim_cur / 8 / stack_bytes, 1, wanted));
}

std::uint64_t available_disk(const fs::path& folder) {
  std::error_code error;
  for (fs::path path = fs::absolute(folder, error); !path.empty(); path = path.parent_path()) {
    const fs::space_info space = fs::space(path, error);
    if (!error) return space.available;
    if (path == path.root_path()) break;
  }
  return unlimited;
}

}  // namespace morris
