// How to find out what the 50-move rule does, where the tables at hand cannot tell.
#pragma once

#include "tools/cli/context.hpp"

namespace morris {

/// The command that builds the rule's tables for these positions. Ends with a line break.
std::string fifty_move_remark(const Context& context, const std::vector<Position>& positions);

}  // namespace morris
