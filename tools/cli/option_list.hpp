// The commands and their options as data, for the manual page and the completions, and what the parser shares
// with those.
#pragma once

#include "tools/cli/command.hpp"

namespace morris {

inline constexpr const char* program_summary =
    "Solves Nine Men's Morris and its relatives, and gives the perfect move.";
inline constexpr const char* help_summary = "Show the options of a command";
inline constexpr const char* threads_help = "Threads to use (default: the processors available)";

/// Those of every command.
struct CommonOptions {
  std::optional<std::string> game;
  std::optional<std::uint64_t> move_limit;
  std::optional<std::string> database;
  bool quiet = false;

  void declare(Options& options);
};

/// A flag that is short for a format.
struct FormatFlag {
  std::string name;
  std::string format;
  std::string help;
};

std::vector<FormatFlag> format_flags(const std::vector<std::string>& formats);

struct ListedOption {
  /// Empty for the arguments that follow no option.
  std::string name;
  /// Empty for a flag.
  std::string placeholder;
  std::string help;
  std::vector<std::string> choices;
};

struct ListedCommand {
  CommandHelp help;
  std::vector<ListedOption> options;
};

/// With `help`, and without the common options.
std::vector<ListedCommand> list_commands(const Commands& commands);
std::vector<ListedOption> list_common_options();

}  // namespace morris
