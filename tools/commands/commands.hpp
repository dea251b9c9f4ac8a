// The commands of the program, a file each.
#pragma once

#include <memory>

#include "tools/cli/command.hpp"

namespace morris {

std::unique_ptr<Command> make_solve_command();
std::unique_ptr<Command> make_pack_command();
std::unique_ptr<Command> query_command();
std::unique_ptr<Command> analyze_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> uci_command();
std::unique_ptr<Command> games_command();
std::unique_ptr<Command> make_verify_command();
std::unique_ptr<Command> make_stats_command();
std::unique_ptr<Command> make_export_command();
std::unique_ptr<Command> make_compare_command();
std::unique_ptr<Command> make_serve_command();

}  // namespace morris
