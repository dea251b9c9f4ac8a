#include "db/generate/resources.hpp"

#include <gtest/gtest.h>

#include "morris/errors.hpp"
#include "tests/support/scratch.hpp"
#include "tools/cli/size_text.hpp"

namespace morris::test {
namespace {

TEST(Resources, RespectTheLimitsOfAControlGroupAndThoseAboveIt) {
  const Scratch root;
  write_file(root.path() / "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  EXPECT_EQ(available_memory(root.path()), 8000 * 1024);
  write_file(root.path() / "proc/self/cgroup", "0::/jobs/ours\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/ours/memory.max", "max\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/memory.max", "5000\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/memory.stat", "anon 1000\nfile 3000\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/ours/cpu.max", "50000 100000\n");
  EXPECT_EQ(available_memory(root.path()), 4000);
  EXPECT_EQ(available_processors(root.path()), 1);
}

TEST(Resources, RespectTheFirstVersionOfControlGroups) {
  const Scratch root;
  write_file(root.path() / "proc/self/cgroup", "4:memory:/not/mounted\n3:cpu,cpuacct:/\n");
  write_file(root.path() / "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
  write_file(root.path() / "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
  write_file(root.path() / "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(available_memory(root.path()), 7000);
  EXPECT_EQ(available_processors(root.path()), 1);
}

TEST(Size, IsReadAsPeopleWriteIt) {
  EXPECT_EQ(parse_size("--memory", "4G"), std::uint64_t{4} << 30);
  EXPECT_EQ(parse_size("--memory", "1.5 GiB"), std::uint64_t{3} << 29);
  EXPECT_EQ(parse_size("--memory", "500mb"), 500'000'000);
  EXPECT_EQ(parse_size("--memory", "1024"), 1024);
  for (const char* bad : {"", "G", "-1G", "0", "4X", "4 GBs", "nan", "1e99", "99999999T"}) {
    EXPECT_THROW(parse_size("--memory", bad), InputError) << bad;
  }
}

}  // namespace
}  // namespace morris::test
