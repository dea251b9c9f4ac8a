// What the program says of the 50-move rule.
#pragma once

#include "tools/cli/context.hpp"

namespace morris {

/// For positions whose wins outlast the 50-move rule: how to find their values under it. Ends with a line
/// break.
std::string fifty_move_remark(const Context& context, const std::vector<Position>& positions);

}  // namespace morris
