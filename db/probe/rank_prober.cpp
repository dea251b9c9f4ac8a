#include "db/probe/rank_prober.hpp"

#include "solver/game/moves.hpp"

namespace morris {
namespace {

constexpr Standing finished(const Ending& ending) {
  return {ending.outcome == Outcome::draw ? 0 : Standing::lost};
}

/// Alpha-beta: a rank at or below `least`, or at or above `most`, need not be exact.
Standing look_up(Prober& prober, const Sides& sides, int least, int most, int derivations) {
  const Definition& game = prober.folder().definition();
  if (const auto ending = evident_ending(game, sides)) return finished(*ending);
  Tables::Open* open = prober.tables().find_ranked(subspace_of(sides));
  if (open == nullptr) throw prober.folder().missing({draws_of(subspace_of(sides)), Content::depths});
  if (open->stored && prober.tables().depths_of(*open) == Tables::Held::stored)
    return stored_standing(prober, *open, sides);
  if (derivations > max_derivations || has_empty_hands(subspace_of(sides)))
    throw DamagedTable(open->values().path(), "it is left out, but cannot be derived");

  std::optional<int> best;
  for_each_move(game, sides, [&](Move move) {
    if (best >= most) return;
    const int floor = std::max(least, best.value_or(least));
    best = std::max(best,
                    std::optional(-look_up(prober, after(sides, move), -most, -floor, derivations + 1).rank));
  });
  return best ? Standing{*best} : finished(blocked_ending(game));
}

}  // namespace

bool is_ranked(Prober& prober, const Position& position) {
  const Rules& rules = prober.folder().definition().rules;
  const std::optional<Subspace> subspace = subspace_needed(prober.folder().game(), position);
  return has_ranks(rules) && subspace && prober.tables().find_ranked(*subspace) != nullptr;
}

Standing stored_standing(Prober& prober, const Tables::Open& draws, const Sides& sides) {
  Tables& tables = prober.tables();
  const TableId table = draws_of(subspace_of(sides));
  const int sign = table.winner_moves() ? 1 : -1;
  const Tables::Mark mark = tables.mark(draws, table.entry(prober.folder().index(), sides));
  if (!mark.is_set())
    return {sign * (prober.is_marked(sides, table.aligned().marks) ? Standing::won : Standing::lost)};
  const int cell = tables.depth(draws, mark);
  const Standing standing{sign * rank_in_byte(cell & 0xFF), cell >> 8};
  if (std::abs(standing.rank) > tables.endings().top())
    throw DamagedTable(draws.files[1]->path(), "it holds a rank that no ending has");
  return standing;
}

Standing standing_of(Prober& prober, const Sides& sides) {
  return prober.tables().retrying([&] { return look_up(prober, sides, Standing::lost, Standing::won, 0); });
}

}  // namespace morris
