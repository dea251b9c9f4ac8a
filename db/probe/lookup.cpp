#include "db/probe/lookup.hpp"

#include "db/probe/rank_prober.hpp"
#include "solver/game/moves.hpp"

namespace morris {

bool Lookup::wins(const Sides& sides, int clock) const {
  return tables_.is_marked(sides, Marks::wins, clock);
}

bool Lookup::loses(const Sides& sides, int clock) const {
  return tables_.is_marked(sides, Marks::losses, clock);
}

std::optional<int> Lookup::length_of_win(const Sides& sides) const {
  return count_of(tables_.value_if_marked(sides, Marks::wins).value_or(Value{}));
}

bool Lookup::has_ranks(const Position& position) const { return is_ranked(tables_, position); }

int Lookup::rank(const Sides& sides) const { return standing_of(tables_, sides).rank; }

}  // namespace morris
