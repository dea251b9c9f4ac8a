// The `position` command of Sanmill's UCI.
#pragma once

#include <string_view>
#include <vector>

#include "morris/game.hpp"

namespace morris {

struct UciPosition {
  Position start;
  /// Legal in turn. A capture may be a move of its own.
  std::vector<Move> moves;
};

/// Reads "startpos" or "fen FEN", and then perhaps "moves …". White starts. Throws InputError.
UciPosition parse_uci_position(const Game& game, std::string_view text);

}  // namespace morris
