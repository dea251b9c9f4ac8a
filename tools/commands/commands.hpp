// The commands of the program, a file each.
#pragma once

#include <memory>

#include "tools/cli/command.hpp"

namespace morris {}  // namespace morris
