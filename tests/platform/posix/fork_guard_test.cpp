#include "platform/fork_guard.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <mutex>
#include <thread>

#include "platform/file.hpp"
#include "tests/support/scratch.hpp"

namespace morris {
namespace {

TEST(ForkGuard, KeepsAHeldLockOutOfEveryChild) {
  std::mutex mutex;
  std::atomic<bool> begun = false;
  const std::jthread holder([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const ForkGuard guard;
      const std::scoped_lock lock(mutex);
      begun = true;
      const ForkGuard nested;
      std::this_thread::yield();
    }
  });
  while (!begun) std::this_thread::yield();
  for (int forks = 0; forks < 10; ++forks) {
    const pid_t child = ::fork();
    if (child == 0) {
      const ForkGuard guard;
      ::_exit(mutex.try_lock() ? 0 : 1);
    }
    int status = -1;
    ASSERT_EQ(::waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
  }
}

TEST(FileLock, DoesNotLiveOnInAChild) {
  const test::Scratch scratch;
  std::optional<File> file = File::create(scratch.path() / "lock");
  ASSERT_TRUE(file->try_lock());
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe(ends.data()), 0);
  const pid_t child = ::fork();
  if (child == 0) {
    // The child lives until the parent closes the pipe.
    ::close(ends[1]);
    char byte = 0;
    ::_exit(static_cast<int>(::read(ends[0], &byte, 1)));
  }
  file.reset();
  EXPECT_TRUE(File::create(scratch.path() / "lock").try_lock());
  for (const int end : ends) ::close(end);
  EXPECT_EQ(::waitpid(child, nullptr, 0), child);
}

}  // namespace
}  // namespace morris
