// Parses the command line, runs the command, and turns errors into messages and exit statuses.
#pragma once

#include <memory>
#include <vector>

#include "tools/cli/command.hpp"

namespace morris {

Exit run_command_line(const Commands& commands, int argc, const char* const* argv);

}  // namespace morris
