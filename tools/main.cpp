#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "tools/cli/arguments/command_line.hpp"
#include "tools/commands/commands.hpp"

namespace {

std::atomic<bool> finished = false;

/// OpenMP's runtime ends the process with status 1 when it fails, which would say that a table is damaged.
void exit_as_system_failure() {
  if (!finished) std::_Exit(static_cast<int>(morris::Exit::system));
}

}  // namespace

int main(int argc, char** argv) {
  using namespace morris;

  static_cast<void>(std::atexit(exit_as_system_failure));

  // A closed pipe and a file grown past its limit then fail as writes, which the program can answer.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  // Probing is quickest with every table open, and a game has thousands.
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }

  Commands commands;
  for (const auto make :
       {solve_command, pack_command, download_command, query_command, analyze_command, puzzles_command,
        play_command, uci_command, games_command, verify_command, certify_command, stats_command,
        openings_command, export_command, compare_command, serve_command})
    commands.push_back(make());
  for (const auto make : {manual_command, completions_command, help_command})
    commands.push_back(make(commands));
  const Exit status = run_command_line(commands, argc, argv);
  finished = true;
  return static_cast<int>(status);
}
