#include "platform/process.hpp"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>

namespace morris {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

UserFolders user_folders() {
  const std::filesystem::path home = environment("HOME");
  return {.variable = "HOME",
          .data = home.empty() ? "" : home / ".local" / "share" / "morris",
          .cache = home.is_absolute() ? home / ".cache" / "morris" : "",
          .data_pattern = "~/.local/share/morris"};
}

std::int64_t process_id() { return ::getpid(); }

std::string host_name() {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return host.data();
}

bool call_around_forks(void (*before)(), void (*in_parent)(), void (*in_child)()) noexcept {
  return ::pthread_atfork(before, in_parent, in_child) == 0;
}

std::chrono::nanoseconds time_running() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace morris
