// Parses the command line, runs the command, and turns errors into messages and exit statuses.
#pragma once

#include "tools/cli/arguments/command.hpp"
#include "tools/cli/io/status.hpp"

namespace morris {

inline constexpr const char* program_summary =
    "Solves Nine Men's Morris and its relatives, and gives the perfect move.";

/// The first argument names the program.
Exit run_command_line(const Commands& commands, const std::vector<std::string>& arguments);

/// What `morris COMMAND --help` prints, or with no name `morris --help`. Throws InputError for an unknown
/// name.
std::string help_text(const Commands& commands, const std::string& name);

/// The options that every command takes. They serve to describe the options, not to parse them.
std::vector<Option> common_options();

/// Reads a size. "4G" and "4GiB" count in powers of 1,024, as other tools do, and "4GB" in powers of 1,000.
/// Throws InputError, naming `option`.
std::uint64_t parse_size(std::string_view option, const std::string& text);

}  // namespace morris
