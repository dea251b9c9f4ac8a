// A model of a fallible opponent: it prefers the moves that a shallow search likes.
#pragma once

#include "play/search/search.hpp"

namespace morris {

/// Probabilities are whole numbers, so that every machine gets the same ones.
using Chance = std::int64_t;
inline constexpr Chance certain = Chance{1} << 24;

struct LikelyMove {
  Move move;
  /// For the side that makes it.
  int score = 0;
  Chance likelihood = 0;
};

/// The moves that the side to move is at all likely to play. None if the game is over. It looks as far ahead
/// as about so much of `Search::work` allows.
std::vector<LikelyMove> likely_moves(const Definition& game, Search& search, const Node& node,
                                     std::uint64_t allowance);

}  // namespace morris
