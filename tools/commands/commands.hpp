// The commands of the program, a file each.
#pragma once

#include <memory>

#include "tools/cli/arguments/command.hpp"

namespace morris {

std::unique_ptr<Command> start_command();
std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> pack_command();
std::unique_ptr<Command> download_command();
std::unique_ptr<Command> query_command();
std::unique_ptr<Command> analyze_command();
std::unique_ptr<Command> puzzles_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> uci_command();
std::unique_ptr<Command> games_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> certify_command();
std::unique_ptr<Command> stats_command();
std::unique_ptr<Command> openings_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> compare_command();
std::unique_ptr<Command> serve_command();

/// These commands describe the list that they are given, which they then join. `help` must be the last.
std::unique_ptr<Command> manual_command(const Commands& commands);
std::unique_ptr<Command> completions_command(const Commands& commands);
std::unique_ptr<Command> help_command(const Commands& commands);

}  // namespace morris
