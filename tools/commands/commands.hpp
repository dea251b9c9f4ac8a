// The commands of the program, a file each.
#pragma once

#include <memory>

#include "tools/cli/command.hpp"

namespace morris {

std::unique_ptr<Command> make_solve_command();

}  // namespace morris
