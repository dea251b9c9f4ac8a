#include <gmock/gmock.h>

#include <random>
#include <set>

#include "platform/pages.hpp"
#include "platform/team.hpp"
#include "platform/thread_team.hpp"

namespace morris::test {
namespace {

TEST(ConcurrentTeam, GivesEachNumberToOneThreadThatStays) {
  ThreadTeam team;
  std::mt19937 random(1);
  std::array<std::thread::id, 3> owners = {std::this_thread::get_id()};
  for (int round = 0; round < 300; ++round) {
    const int threads = 1 + static_cast<int>(random() % owners.size());
    // Now and then the helpers have time to fall asleep.
    if (round % 50 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    std::vector<int> calls(threads);
    team.run(threads, [&](int number) {
      ++calls.at(number);
      if (owners.at(number) == std::thread::id()) owners.at(number) = std::this_thread::get_id();
      EXPECT_EQ(owners.at(number), std::this_thread::get_id());
    });
    ASSERT_THAT(calls, testing::Each(1));
  }
  EXPECT_EQ(std::set(owners.begin(), owners.end()).size(), owners.size());
}

TEST(ConcurrentTeam, WorksSideBySideButNotWithinItself) {
  std::atomic<int> arrived = 0;
  std::atomic<int> inner_calls = 0;
  run_team(2, [&](int /*number*/) {
    for (++arrived; arrived < 2;) std::this_thread::yield();
    run_team(2, [&](int inner) { inner_calls += 1 + inner; });
  });
  EXPECT_EQ(inner_calls, 2);
}

/// Fills the heap's free blocks as it is destroyed, which would overwrite it if it were among them.
struct Witness {
  std::array<int, 16> numbers{};
  int* sum = nullptr;

  ~Witness() {
    std::vector<std::vector<int>> blocks(200);
    for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].assign(16 + i % 12, -1);
    for (const int number : numbers) *sum += number;
  }
};

TEST(ConcurrentThreads, DestroyTheirOwnObjectsWhileThoseAreWhole) {
  int sum = 0;
  std::thread([&] {
    thread_local Witness witness;
    witness.numbers.fill(1);
    witness.sum = &sum;
  }).join();
  EXPECT_EQ(sum, 16);
}

TEST(Pages, KeepTheirStartAndStayUsableWhenTheRestIsReleased) {
  Pages pages(std::size_t{1} << 20);
  std::ranges::fill(pages.bytes(), std::byte{7});
  pages.release_beyond(100'000);
  EXPECT_EQ(pages.bytes()[99'999], std::byte{7});
  EXPECT_EQ(pages.bytes().back(), std::byte{0});
  pages.bytes().back() = std::byte{1};
}

}  // namespace
}  // namespace morris::test
