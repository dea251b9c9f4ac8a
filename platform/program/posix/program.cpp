#include "platform/program/program.hpp"

#include <spawn.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>

// NOLINTNEXTLINE(readability-redundant-declaration): only some systems declare it
extern "C" char** environ;

namespace morris {

std::vector<std::string> start_program(int argc, const char* const* argv) {
  // A closed pipe and a file grown past its limit then fail as writes, which the program can answer.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  // Probing is quickest with every table open, and a game has thousands. macOS states a higher limit than it
  // grants.
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    constexpr rlim_t always_granted = 10240;
    const rlimit most{files.rlim_max, files.rlim_max};
    files.rlim_cur = std::max(files.rlim_cur, std::min(files.rlim_max, always_granted));
    if (::setrlimit(RLIMIT_NOFILE, &most) != 0) ::setrlimit(RLIMIT_NOFILE, &files);
  }
  return {argv, argv + argc};
}

// The terminal that macOS opens for a program outlasts it, and a file manager of Linux opens none.
bool has_own_window() { return false; }

bool open_in_browser(const std::string& url) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  std::string page = url;
  const std::array<char*, 3> arguments = {opener.data(), page.data(), nullptr};
  // The browser gets a group of its own, so that the Ctrl-C that stops this program does not stop it too.
  posix_spawnattr_t attributes{};
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, opener.c_str(), nullptr, &attributes, arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  return error == 0;
}

Shell users_shell() { return Shell::posix; }

std::vector<std::string> files_named_by(const std::string& argument) { return {argument}; }

}  // namespace morris
