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
  commands.push_back(solve_command());
  commands.push_back(pack_command());
  commands.push_back(query_command());
  commands.push_back(analyze_command());
  commands.push_back(puzzles_command());
  commands.push_back(play_command());
  commands.push_back(uci_command());
  commands.push_back(games_command());
  commands.push_back(verify_command());
  commands.push_back(stats_command());
  commands.push_back(openings_command());
  commands.push_back(export_command());
  commands.push_back(compare_command());
  commands.push_back(serve_command());
  commands.push_back(manual_command(commands));
  commands.push_back(completions_command(commands));
  commands.push_back(help_command(commands));
  const Exit status = run_command_line(commands, argc, argv);
  finished = true;
  return static_cast<int>(status);
}
