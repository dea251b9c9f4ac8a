#include <sys/resource.h>

#include <csignal>

#include "tools/cli/command_line.hpp"
#include "tools/commands/commands.hpp"

int main(int argc, char** argv) {
  using namespace morris;

  // A closed pipe and a file grown past its limit then fail as writes, which the program can answer.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  // Probing is quickest with every table open, and a game has thousands.
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }

  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(make_solve_command());
  commands.push_back(make_pack_command());
  commands.push_back(query_command());
  commands.push_back(analyze_command());
  commands.push_back(play_command());
  commands.push_back(uci_command());
  commands.push_back(games_command());
  commands.push_back(make_verify_command());
  commands.push_back(make_stats_command());
  commands.push_back(make_export_command());
  commands.push_back(make_compare_command());
  commands.push_back(make_serve_command());
  return static_cast<int>(run_command_line(commands, argc, argv));
}
