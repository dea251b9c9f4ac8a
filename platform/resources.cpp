#include "platform/resources.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "platform/fork_guard.hpp"
#include "platform/system.hpp"

#ifdef MORRIS_LINUX
#include <malloc.h>
#include <sched.h>
#endif

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t headroom(std::uint64_t limit, std::uint64_t used) { return limit - std::min(limit, used); }

std::uint64_t soft_limit(int resource) {
  rlimit limit{};
  return ::getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : unlimited;
}

#ifdef MORRIS_LINUX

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

std::uint64_t processors_allowed(const fs::path& root) {
  cpu_set_t allowed{};
  std::uint64_t processors = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                 ? CPU_COUNT(&allowed)
                                 : std::thread::hardware_concurrency();
  for (const fs::path& group : control_groups(root, "cpu")) {
    auto quota = read_number(group / "cpu.max");
    auto period = read_number(group / "cpu.max", 1);
    if (!quota) {
      quota = read_number(group / "cpu.cfs_quota_us");
      period = read_number(group / "cpu.cfs_period_us");
    }
    if (quota && period && *period > 0) processors = std::min(processors, (*quota + *period - 1) / *period);
  }
  return processors;
}

std::uint64_t memory_allowed(const fs::path& root) {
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
  return available;
}

std::uint64_t mapped_bytes() { return read_number("/proc/self/statm").value_or(0) * ::sysconf(_SC_PAGESIZE); }

std::uint64_t resident_bytes() {
  return read_number("/proc/self/statm", 1).value_or(0) * ::sysconf(_SC_PAGESIZE);
}

/// Keeps glibc's allocator to one arena, since each further one would reserve 64 MB of addresses.
void share_one_heap() {
#ifdef M_ARENA_MAX
  ::mallopt(M_ARENA_MAX, 1);
#endif
}

#else

std::uint64_t processors_allowed(const fs::path& /*root*/) { return std::thread::hardware_concurrency(); }

/// All of the machine's memory, since there is no portable way to ask how much is free.
std::uint64_t memory_allowed(const fs::path& /*root*/) {
  const auto pages = ::sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? static_cast<std::uint64_t>(pages) * ::sysconf(_SC_PAGESIZE) : unlimited;
}

std::uint64_t mapped_bytes() { return 0; }

std::uint64_t resident_bytes() { return 0; }

void share_one_heap() {}

#endif

}  // namespace

int count_processors(const fs::path& root) { return std::max(1, static_cast<int>(processors_allowed(root))); }

int available_processors() {
  const ForkGuard guard;
  static const int processors = count_processors("/");
  return processors;
}

std::uint64_t available_memory(const fs::path& root) { return memory_allowed(root); }

std::uint64_t available_address_space() {
  const std::uint64_t limit = std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA));
  return limit == unlimited ? unlimited : headroom(limit, mapped_bytes());
}

std::uint64_t resident_memory() { return resident_bytes(); }

void trim_heap() {
#if defined(MORRIS_LINUX) && defined(__GLIBC__)
  ::malloc_trim(0);
#endif
}

int threads_that_fit(int wanted) {
  const std::uint64_t space = soft_limit(RLIMIT_AS);
  if (space == unlimited) return wanted;
  share_one_heap();
  const std::uint64_t stack = soft_limit(RLIMIT_STACK);
  return static_cast<int>(std::clamp<std::uint64_t>(
      space / 8 / (stack == unlimited ? std::uint64_t{8} << 20 : stack), 1, wanted));
}

std::uint64_t descriptor_limit() { return soft_limit(RLIMIT_NOFILE); }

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
