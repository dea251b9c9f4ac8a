#include "tools/cli/second_best.hpp"

#include <algorithm>

namespace morris {

SearchedMove search_keeping_value(const Database& database, const Match& match, std::vector<Move> allowed,
                                  Random& random) {
  std::optional<Outcome> keeps;
  try {
    const std::vector<ScoredMove> scored = database.query(match.position()).moves;
    keeps = std::ranges::find_first_of(scored, allowed, {}, &ScoredMove::move)->value.outcome;
    for (const auto& [move, value, tried] : scored) {
      if (value.outcome != keeps) std::erase(allowed, move);
    }
  } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): the search then has all the moves
  }
  if (keeps == Outcome::win) {
    const auto repeats = [&](Move move) {
      return std::ranges::count(match.positions(), match.game().play(match.position(), move));
    };
    const auto fewest = repeats(std::ranges::min(allowed, {}, repeats));
    std::erase_if(allowed, [&](Move move) { return repeats(move) > fewest; });
  }
  return {choose_move_among(database, match, allowed, Level::hard, random), keeps};
}

bool limit_may_draw(const Position& position, const Value& value, int limit) {
  return value.outcome != Outcome::draw && (!value.plies || position.clock() + *value.plies > limit);
}

}  // namespace morris
