// An answer's moves, as people read them in a terminal.
#pragma once

#include <string>

#include "morris/database.hpp"

namespace morris {

/// A line for each move. A long list has that only for the best tries, and else a paragraph for each value.
std::string move_list(const Game& game, const std::vector<ScoredMove>& moves, Color mover);

}  // namespace morris
