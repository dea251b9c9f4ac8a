#include "solver/retrograde/memory_guard.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "morris/solve.hpp"
#include "platform/pages.hpp"
#include "platform/parallel.hpp"
#include "platform/resources.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

constexpr std::size_t guarded_megabyte = std::size_t{1} << 20;

/// Runs the wanted number of tasks, each of which touches a megabyte, and returns how many of them ran.
std::size_t megabytes_touched_within(std::size_t allowed, std::size_t wanted) {
  const Job job{.threads = 1};
  const JobScope scope(job);
  const Pages pages(wanted * guarded_megabyte);
  MemoryGuard guard(resident_memory() + allowed * guarded_megabyte, allowed * guarded_megabyte);
  std::size_t touched = 0;
  try {
    guarded_for(wanted, [&](std::uint64_t task) {
      std::ranges::fill(pages.bytes().subspan(task * guarded_megabyte, guarded_megabyte), std::byte{1});
      ++touched;
    });
  } catch (const SystemError& error) {
    EXPECT_TRUE(std::string_view(error.what()).starts_with("not enough memory"));
  }
  return touched;
}

TEST(MemoryGuard, StopsALoopAtTheLimitAndNoOther) {
  if (resident_memory() == 0) GTEST_SKIP() << "this system does not tell";
  // A few more tasks may run between two of the guard's checks.
  EXPECT_LT(megabytes_touched_within(16, 256), 64U);
  EXPECT_EQ(megabytes_touched_within(256, 16), 16U);
}

TEST(MemoryGuard, StopsASolveThatOutgrowsItsEstimate) {
  if (resident_memory() == 0) GTEST_SKIP() << "this system does not tell";
  const Scratch scratch;
  const Database database(Game::built_in("achi"), scratch.path());
  const SolveOptions tight{.memory = solve(database, {.dry_run = true}, {.threads = 1}).memory};
  const Pages unforeseen(32 * guarded_megabyte);
  const auto grow = [&](double, std::string_view) { std::ranges::fill(unforeseen.bytes(), std::byte{1}); };
  EXPECT_THROW(solve(database, tight, {.threads = 1, .progress = grow}), SystemError);
  solve(database);
  EXPECT_EQ(database.probe(database.game().start()).plies, 11);
}

TEST(MemoryGuard, CountsPagesThatAreGivenBackAsFree) {
  if (resident_memory() == 0) GTEST_SKIP() << "this system does not tell";
  Pages pages(32 * guarded_megabyte);
  std::ranges::fill(pages.bytes(), std::byte{1});
  const std::uint64_t full = resident_memory();
  pages.release_beyond(1);
  EXPECT_LT(resident_memory(), full - 24 * guarded_megabyte);
  EXPECT_EQ(pages.bytes().front(), std::byte{1});
}

}  // namespace
}  // namespace morris::test
