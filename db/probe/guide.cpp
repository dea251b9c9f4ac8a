#include "db/probe/guide.hpp"

#include "solver/game/moves.hpp"

namespace morris {

Guide::Guide(Prober& prober, const Tables::Open& table, const Subspace& lost)
    : prober_(prober),
      game_(prober.archive().definition()),
      table_(table),
      horizon_(guide_horizon(game_.rules, lost)) {}

std::optional<Guide> Guide::find(Prober& prober, const Subspace& lost) {
  const Tables::Open* table = prober.tables().find_with_metric(guide_of(lost));
  if (table == nullptr) return std::nullopt;
  if (!table->stores_metric())
    throw DamagedTable(table->values().name(), "it is left out, but cannot be derived");
  return Guide(prober, *table, lost);
}

std::optional<int> Guide::stored_distance(const Sides& lost) {
  Tables& tables = prober_.tables();
  const Tables::Mark mark =
      tables.mark(table_, guide_of(subspace_of(lost)).entry(prober_.archive().index(), lost));
  return mark.is_set() ? std::optional(tables.metric(table_, mark)) : std::nullopt;
}

std::size_t Guide::nearest(std::span<const Sides> lost) {
  std::vector<std::optional<int>> stored;
  for (const Sides& sides : lost) stored.push_back(stored_distance(sides));
  // Positions within the horizon have no stored distance. They sort first, and only they need a search to
  // tell them apart.
  const bool tied = std::ranges::count(stored, std::optional<int>()) > 1;
  for (int moves = 0; tied && moves < horizon_; ++moves) {
    const auto found =
        std::ranges::find_if(lost, [&](const Sides& sides) { return is_within(sides, moves); });
    if (found != lost.end()) return found - lost.begin();
  }
  return std::ranges::min_element(stored) - stored.begin();
}

int Guide::distance(const Sides& lost) {
  int moves = 0;
  while (!is_within(lost, moves)) ++moves;
  return moves;
}

bool Guide::is_within(const Sides& lost, int moves) {
  const auto [place, is_new] = known_.try_emplace(std::uint64_t{lost.mover} << 32 | lost.other);
  Bounds& bounds = place->second;
  if (is_new) {
    const std::optional<int> stored = stored_distance(lost);
    bounds = {stored.value_or(0), stored.value_or(horizon_)};
  }
  if (moves < bounds.least || moves >= bounds.most) return moves >= bounds.most;
  const bool within = follows_within(lost, moves);
  if (within) bounds.most = std::min(bounds.most, moves);
  if (!within) bounds.least = moves + 1;
  return within;
}

bool Guide::follows_within(const Sides& lost, int moves) {
  if (evident_termination(game_, lost)) return true;
  bool within = true;
  for_each_move(game_, lost, [&](Move move) {
    within = within && moves > 0 && (resets_clock(move) || winner_gets_within(after(lost, move), moves - 1));
  });
  return within;
}

bool Guide::winner_gets_within(const Sides& won, int moves) {
  const auto is_lost = [&](const Sides& next) { return prober_.is_marked(next, TableKind::losses); };
  bool found = false;
  for_each_move(game_, won,
                [&](Move move) { found = found || (resets_clock(move) && is_lost(after(won, move))); });
  for_each_move(game_, won, [&](Move move) {
    if (found || resets_clock(move)) return;
    const Sides next = after(won, move);
    // Few moves end the game, and seeing that takes no block.
    found = (moves > 0 || termination_of(game_, next)) && is_lost(next) && is_within(next, moves);
  });
  return found;
}

}  // namespace morris
