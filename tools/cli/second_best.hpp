// What `play` and `uci` do where the tables fall short of perfect play.
#pragma once

#include <optional>
#include <vector>

#include "morris/play.hpp"

namespace morris {

struct SearchedMove {
  Move move;
  /// What the move is sure to keep. Empty if the tables of values are missing too.
  std::optional<Outcome> keeps;
};

/// Hard's choice among those of `allowed` that the tables at hand do not know to be worse.
SearchedMove search_keeping_value(const Database& database, const Match& match, std::vector<Move> allowed,
                                  Random& random);

/// Whether a move limit might draw a position that has this value without one.
bool limit_may_draw(const Position& position, const Value& value, int limit);

}  // namespace morris
