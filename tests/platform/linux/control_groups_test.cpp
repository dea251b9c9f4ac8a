#include "platform/linux/control_groups.hpp"

#include <gtest/gtest.h>
#include <sys/sysinfo.h>

#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

TEST(Resources, RespectTheLimitsOfAControlGroupAndThoseAboveIt) {
  const Scratch root;
  write_file(root.path() / "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  EXPECT_EQ(memory_allowed(root.path()), 8000 * 1024);
  write_file(root.path() / "proc/self/cgroup", "0::/jobs/ours\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/ours/memory.max", "max\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/memory.max", "5000\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/memory.stat", "anon 1000\nfile 3000\n");
  write_file(root.path() / "sys/fs/cgroup/jobs/ours/cpu.max", "50000 100000\n");
  EXPECT_EQ(memory_allowed(root.path()), 4000);
  EXPECT_EQ(processors_allowed(root.path()), 1);
}

TEST(Resources, AreTheWholeMachinesMemoryWhereThereIsNoProc) {
  struct sysinfo machine{};
  ASSERT_EQ(::sysinfo(&machine), 0);
  EXPECT_EQ(memory_allowed(Scratch().path()), machine.totalram * machine.mem_unit);
}

TEST(Resources, RespectTheFirstVersionOfControlGroups) {
  const Scratch root;
  write_file(root.path() / "proc/self/cgroup", "4:memory:/not/mounted\n3:cpu,cpuacct:/\n");
  write_file(root.path() / "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
  write_file(root.path() / "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
  write_file(root.path() / "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(memory_allowed(root.path()), 7000);
  EXPECT_EQ(processors_allowed(root.path()), 1);
}

}  // namespace
}  // namespace morris::test
