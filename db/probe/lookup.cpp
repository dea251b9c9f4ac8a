#include "db/probe/lookup.hpp"

#include "db/probe/prober.hpp"
#include "solver/game/moves.hpp"

namespace morris {

bool Lookup::wins(const Sides& sides, int clock) const {
  return tables_.is_marked(sides, TableKind::wins, clock);
}

bool Lookup::loses(const Sides& sides, int clock) const {
  return tables_.is_marked(sides, TableKind::losses, clock);
}

std::optional<int> Lookup::length_of_win(const Sides& sides) const {
  return count_of(tables_.value_if_marked(sides, TableKind::wins).value_or(Value{}));
}

bool Lookup::has_ranks(const Position& position) const { return tables_.is_ranked(position); }

int Lookup::rank(const Sides& sides) const { return tables_.rank(sides).rank; }

}  // namespace morris
