#include <gmock/gmock.h>

#include "platform/fork_policy.hpp"

namespace morris {
namespace {

using namespace std::chrono_literals;

ForkPolicy after_forks_that_waited(ForkPolicy::Seconds waiting) {
  ForkPolicy policy;
  for (int fork = 0; fork < 40; ++fork) policy.note_fork(10, 1ms, waiting);
  return policy;
}

TEST(ForkPolicy, StartsWithOnlyTheLoopsThatAreSeenToBeLong) {
  const ForkPolicy policy;
  EXPECT_FALSE(policy.should_fork(0, 0s, 0s, 1000));
  EXPECT_FALSE(policy.should_fork(2, 4001us, 4ms, 1000));
  EXPECT_TRUE(policy.should_fork(2, 2ms, 1ms, 1000));
  EXPECT_FALSE(policy.should_fork(2, 2s, 1s, 1));
}

TEST(ForkPolicy, ForksAtOnceWhereThreadsOnlyWaitForALastTask) {
  EXPECT_TRUE(after_forks_that_waited(100us).should_fork(0, 0s, 0s, 2));
}

TEST(ForkPolicy, KeepsShortLoopsOnOneThreadOfABusyMachineAndTriesAgainLater) {
  ForkPolicy policy = after_forks_that_waited(5ms);
  EXPECT_FALSE(policy.should_fork(10, 1ms, 100us, 200));
  EXPECT_TRUE(policy.should_fork(10, 1ms, 100us, 2000));
  for (int loop = 0; loop < 200; ++loop) policy.note_alone(20ms);
  EXPECT_TRUE(policy.should_fork(10, 1ms, 100us, 200));
}

}  // namespace
}  // namespace morris
