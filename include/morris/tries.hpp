// Among moves of equal value, those against which a fallible opponent is likeliest to go wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "morris/ranks.hpp"

namespace morris {

/// A move that keeps the draw.
struct Try {
  Move move;
  /// The opponent's legal replies, and those of them that lose.
  int replies = 0;
  int losing_replies = 0;
  /// From 0 to 1: an estimate, by a bounded search over a model of the opponent, that it goes on to lose.
  double chance = 0;
};

struct TriedAnswer {
  /// As `query_ranks` gives it, but with the draws in the order of their chances.
  RankedAnswer ranked;
  /// One for each of the answer's moves. Empty unless it draws.
  std::vector<std::optional<Try>> tries;
};

/// Uses the ranks where they are stored. With the same tables, the same position always gives the same
/// answer. Throws as `Database::query` does.
TriedAnswer query_tries(const Database& database, const Position& position);

/// The same form, without the search.
inline TriedAnswer without_tries(RankedAnswer ranked) {
  const std::size_t moves = ranked.answer.moves.size();
  return {std::move(ranked), std::vector<std::optional<Try>>(moves)};
}

/// "16 of 17 replies lose".
std::string describe(const Try& tried);
/// To follow a move in a sentence: ", to which 16 of 17 replies lose". Empty if none does.
std::string reason_for(const std::optional<Try>& tried);

}  // namespace morris
