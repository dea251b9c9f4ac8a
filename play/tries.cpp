#include "morris/tries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "play/try_search.hpp"

namespace morris {

TriedAnswer query_tries(const Database& database, const Position& position) {
  TriedAnswer tried = without_tries(query_ranks(database, position));
  std::vector<ScoredMove>& moves = tried.ranked.answer.moves;
  std::vector<Move> draws;
  std::size_t place = 0;
  for (const auto& [move, value] : moves) {
    if (value.outcome == Outcome::draw) draws.push_back(move);
    if (value.outcome == Outcome::win) ++place;
  }

  std::vector<std::pair<Try, std::optional<Rank>>> found;
  for (const Try& counted : search_tries(database, position, draws, Outcome::draw))
    found.emplace_back(counted, tried.ranked.move_ranks[place + found.size()]);
  std::ranges::stable_sort(found, std::greater{}, [](const auto& draw) { return draw.first.chance; });
  for (const auto& [counted, rank] : found) {
    moves[place].move = counted.move;
    tried.ranked.move_ranks[place] = rank;
    tried.tries[place++] = counted;
  }
  return tried;
}

std::string describe(const Try& tried) {
  if (tried.replies == 0) return "it ends the game";
  if (tried.losing_replies == 0) return "no reply loses";
  return fmt::format("{} of {} replies {}", tried.losing_replies, tried.replies,
                     tried.losing_replies == 1 ? "loses" : "lose");
}

std::string reason_for(const std::optional<Try>& tried) {
  return tried && tried->losing_replies > 0 ? ", to which " + describe(*tried) : "";
}

}  // namespace morris
