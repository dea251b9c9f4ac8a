#include "morris/ranks.hpp"

#include <algorithm>
#include <tuple>

#include "db/probe/answer.hpp"
#include "db/probe/prober.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

struct RankedMove {
  ScoredMove scored;
  /// For the side that makes the move.
  RankScore score;

  /// Greater is better. A capture cannot be undone, and without one the distance must shrink, or play would
  /// shuffle for ever.
  [[nodiscard]] std::tuple<int, bool, int> merit() const {
    return {score.rank, scored.move.take != no_point, -score.distance};
  }
};

/// Ranks the draws and puts them in order. Throws MissingTable, with nothing changed.
void rank_draws(Prober& prober, const Position& position, std::span<ScoredMove> draws) {
  std::vector<RankedMove> moves;
  for (const ScoredMove& scored : draws) {
    const Sides next = after(position.sides(), scored.move);
    const RankScore score = prober.rank(next);
    if (!score.is_drawn()) {
      throw DamagedTable(prober.archive().path_of({draws_of(subspace_of(next))}),
                         "its draws are not those of the wins and losses");
    }
    moves.push_back({scored, {-score.rank, score.distance}});
  }
  std::ranges::stable_sort(moves, std::greater{}, &RankedMove::merit);
  std::ranges::transform(moves, draws.begin(), [&](RankedMove move) {
    move.scored.value.rank = prober.tables().endgames().rank(move.score.rank);
    return move.scored;
  });
}

}  // namespace

std::optional<Rank> rank_of(const Database& database, const Position& position) {
  check_same_game(database.game(), position);
  if (position.capture_pending()) return stored_answer(database, position, Detail::full).value.rank;
  Prober& prober = database.impl();
  try {
    if (!prober.is_ranked(position)) return std::nullopt;
    const RankScore score = prober.rank(position.sides());
    return score.is_drawn() ? std::optional(prober.tables().endgames().rank(score.rank)) : std::nullopt;
  } catch (const MissingTable&) {
    return std::nullopt;
  }
}

void add_ranks(Prober& prober, const Position& position, Answer& answer) {
  const bool drawn = answer.value.outcome == Outcome::draw;
  const std::span<ScoredMove> draws = draws_in(answer);
  if ((!drawn && draws.empty()) || !prober.is_ranked(position)) return;
  try {
    rank_draws(prober, position, draws);
    if (drawn) answer.value.rank = draws.empty() ? Rank{} : draws.front().value.rank;
  } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): the values stand, whatever the ranks lack
  }
}

}  // namespace morris
