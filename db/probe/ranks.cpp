#include "morris/ranks.hpp"

#include <fmt/format.h>
#include <utility>

#include "db/probe/answer.hpp"
#include "db/probe/rank_prober.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

struct RankedMove {
  ScoredMove scored;
  /// For the side that makes the move.
  Standing standing;

  /// Greater is better. A capture cannot be undone, and without one the distance must shrink, or play would
  /// shuffle for ever.
  [[nodiscard]] std::tuple<int, bool, int> merit() const {
    return {standing.rank, scored.move.take != no_point, -standing.distance};
  }
};

/// Puts the draws in order. Throws MissingTable, with nothing changed.
std::vector<Rank> rank_draws(Prober& prober, const Position& position, std::span<ScoredMove> draws) {
  std::vector<RankedMove> moves;
  for (const ScoredMove& scored : draws) {
    const Sides next = after(position.sides(), scored.move);
    const Standing standing = standing_of(prober, next);
    if (!standing.is_drawn()) {
      throw DamagedTable(prober.folder().path_of({draws_of(subspace_of(next))}),
                         "its draws are not those of the wins and losses");
    }
    moves.push_back({scored, {-standing.rank, standing.distance}});
  }
  std::ranges::stable_sort(moves, std::greater{}, &RankedMove::merit);
  std::vector<Rank> ranks;
  for (const RankedMove& move : moves) {
    draws[ranks.size()] = move.scored;
    ranks.push_back(prober.tables().endings().rank(move.standing.rank));
  }
  return ranks;
}

void apply_fifty_move_rule(const Database& database, const Position& position, RankedAnswer& ranked) {
  const Value& value = ranked.answer.value;
  // Where the position's own table cannot tell, its moves may: the least and the most that they leave it.
  Outcome least = Outcome::loss;
  Outcome most = Outcome::loss;
  ranked.moves_fifty_moves.reserve(ranked.answer.moves.size());
  for (const auto& [move, of_move] : ranked.answer.moves) {
    const FiftyMoves rule =
        ranked.moves_fifty_moves.emplace_back(fifty_moves_of(database, position, move, of_move));
    const std::optional<Outcome> known = under(rule, of_move.outcome);
    least = std::max(least, known.value_or(std::min(of_move.outcome, Outcome::draw)));
    most = std::max(most, known.value_or(std::max(of_move.outcome, Outcome::draw)));
  }
  ranked.fifty_moves = fifty_moves_of(database, position, value);
  if (ranked.fifty_moves == FiftyMoves::unknown && least == most)
    ranked.fifty_moves = least == value.outcome ? FiftyMoves::holds : FiftyMoves::draws;
}

}  // namespace

std::optional<Rank> rank_of(const Database& database, const Position& position) {
  check_same_game(database.game(), position);
  if (position.capture_pending()) return query_ranks(database, position).rank;
  Prober& prober = database.impl();
  try {
    if (!is_ranked(prober, position)) return std::nullopt;
    const Standing standing = standing_of(prober, position.sides());
    return standing.is_drawn() ? std::optional(prober.tables().endings().rank(standing.rank)) : std::nullopt;
  } catch (const MissingTable&) {
    return std::nullopt;
  }
}

std::string describe_move(const RankedAnswer& ranked, std::size_t place, Color side) {
  return describe(ranked.answer.moves.at(place).value, ranked.move_ranks.at(place), side) +
         describe_to_capture(ranked.moves_to_capture.at(place))
             .append(describe(ranked.moves_fifty_moves.at(place)));
}

RankedAnswer query_ranks(const Database& database, const Position& position) {
  RankedAnswer ranked{answer_of(database.impl(), position)};
  std::vector<ScoredMove>& moves = ranked.answer.moves;
  ranked.move_ranks.resize(moves.size());
  ranked.moves_to_capture.resize(moves.size());
  apply_fifty_move_rule(database, position, ranked);
  if (rules_of(database.game()).move_limit != 0) {
    ranked.to_capture = std::exchange(ranked.answer.value.plies, std::nullopt);
    for (std::size_t place = 0; place < moves.size(); ++place)
      ranked.moves_to_capture[place].swap(moves[place].value.plies);
    return ranked;
  }

  const bool drawn = ranked.answer.value.outcome == Outcome::draw;
  const auto draws = std::ranges::equal_range(moves, Outcome::draw, std::greater{},
                                              [](const ScoredMove& scored) { return scored.value.outcome; });
  if ((!drawn && draws.empty()) || !is_ranked(database.impl(), position)) return ranked;
  try {
    const std::vector<Rank> ranks = rank_draws(database.impl(), position, draws);
    std::ranges::copy(ranks, ranked.move_ranks.begin() + (draws.begin() - moves.begin()));
    if (drawn) ranked.rank = ranks.empty() ? Rank{} : ranks.front();
  } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): the values stand, whatever the ranks lack
  }
  return ranked;
}

}  // namespace morris
