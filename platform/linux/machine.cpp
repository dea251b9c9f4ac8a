// The processors and the memory, as Linux tells of them.
#include <malloc.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "platform/linux/control_groups.hpp"
#include "platform/resources.hpp"

namespace morris {
namespace {

namespace fs = std::filesystem;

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

std::uint64_t own_memory(int field) {
  return read_number("/proc/self/statm", field).value_or(0) * ::sysconf(_SC_PAGESIZE);
}

}  // namespace

std::uint64_t processors_allowed(const fs::path& root) {
  std::uint64_t processors = no_limit;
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
  // A chroot may have no /proc, and then all of the machine's memory counts.
  std::uint64_t available =
      kilobytes ? *kilobytes * 1024 : ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
  for (const fs::path& group : control_groups(root, "memory")) {
    // A group's cached files give way, so only its anonymous memory counts as used.
    const fs::path statistics = group / "memory.stat";
    const auto used =
        read_field(statistics, "anon").value_or(read_field(statistics, "total_rss").value_or(0));
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      if (const auto limit = read_number(group / name))
        available = std::min(available, *limit - std::min(*limit, used));
    }
  }
  return available;
}

int count_processors() {
  cpu_set_t allowed{};
  const std::uint64_t by_affinity = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                        ? CPU_COUNT(&allowed)
                                        : std::thread::hardware_concurrency();
  return static_cast<int>(std::min(by_affinity, processors_allowed("/")));
}

std::uint64_t available_memory() { return memory_allowed("/"); }

std::uint64_t reserved_memory() { return own_memory(0); }

std::uint64_t resident_memory() { return own_memory(1); }

void trim_heap() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

void share_one_heap() {
#ifdef __GLIBC__
  ::mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace morris
