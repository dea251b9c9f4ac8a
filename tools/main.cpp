#include <atomic>
#include <cstdlib>

#include "platform/program/program.hpp"
#include "tools/cli/arguments/command_line.hpp"
#include "tools/cli/io/input.hpp"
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

  std::vector<std::string> arguments = start_program(argc, argv);
  const bool double_clicked = arguments.size() == 1 && has_own_window();
  if (double_clicked) arguments.emplace_back("start");

  Commands commands;
  for (const auto make :
       {start_command, solve_command, pack_command, download_command, query_command, analyze_command,
        puzzles_command, play_command, uci_command, games_command, verify_command, certify_command,
        stats_command, openings_command, export_command, compare_command, serve_command})
    commands.push_back(make());
  for (const auto make : {manual_command, completions_command, help_command})
    commands.push_back(make(commands));
  const Exit status = run_command_line(commands, arguments);
  finished = true;
  // The window would close before its message could be read.
  if (double_clicked) ask("Press Enter to close this window. ");
  return static_cast<int>(status);
}
