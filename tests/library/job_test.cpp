#include <gmock/gmock.h>

#include <mutex>
#include <set>
#include <thread>

#include "morris/stats.hpp"
#include "morris/verify.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

class LongCall : public testing::Test {
 protected:
  /// Cancels itself once `share` of it is done.
  Job cancelled_at(double share) {
    cancel_ = false;
    return {.progress = [this, share](double done, std::string_view) { cancel_ = cancel_ || done >= share; },
            .should_cancel = [this] { return cancel_; }};
  }

  Game game_ = Game::built_in("achi");
  Scratch scratch_;
  Database database_{game_, scratch_.path()};
  bool cancel_ = false;
};

TEST_F(LongCall, ThatIsCancelledKeepsItsWorkAndGoesOn) {
  const std::uint64_t files = solve(database_, {.dry_run = true}).files;
  EXPECT_THROW(solve(database_, {}, cancelled_at(0.5)), Cancelled);
  EXPECT_THAT(solve(database_).files, testing::AllOf(testing::Gt(0), testing::Lt(files)));

  const Database copy(game_, scratch_.path() / "copy");
  EXPECT_THROW(pack(database_, copy, {}, cancelled_at(0.5)), Cancelled);
  pack(database_, copy);
  EXPECT_THROW(verify(copy, {.full = true}, cancelled_at(0.2)), Cancelled);
  EXPECT_THROW(list_positions(copy, game_.subspaces(), {}, [](auto, auto) {}, cancelled_at(0.5)), Cancelled);
  EXPECT_EQ(verify(copy, {.full = true}).verdict, Verdict::proved);
}

TEST_F(LongCall, ReportsRisingProgressOnTheCallersThread) {
  std::vector<double> shares;
  std::set<std::thread::id> threads;
  const Job job{.threads = 3, .progress = [&](double share, std::string_view) {
                  shares.push_back(share);
                  threads.insert(std::this_thread::get_id());
                }};
  EXPECT_EQ(solve(database_, {}, job).threads, thread_count(job));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GT(shares.back(), 0.9);
  verify(database_, {.full = true}, job);
  EXPECT_THAT(threads, testing::ElementsAre(std::this_thread::get_id()));
}

TEST(Job, SetsTheThreadsOfItsOwnCallAlone) {
  const int usual = thread_count({});
  for (const int threads : {1, 4, 2}) {
    std::mutex mutex;
    std::set<std::thread::id> seen;
    std::atomic<int> arrived = 0;
    const Job job{.threads = threads};
    // No task ends until each thread has one.
    run_in_parallel(job, 50, [&](std::size_t) {
      for (++arrived; arrived < thread_count(job);) std::this_thread::yield();
      const std::scoped_lock lock(mutex);
      seen.insert(std::this_thread::get_id());
    });
    EXPECT_EQ(std::ssize(seen), thread_count(job));
    EXPECT_EQ(thread_count({}), usual);
  }
  EXPECT_THROW(thread_count({.threads = -1}), InputError);
}

}  // namespace
}  // namespace morris::test
