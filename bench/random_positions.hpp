// The random positions of every benchmark.
#pragma once

#include <random>
#include <set>
#include <span>
#include <vector>

#include "solver/game/moves.hpp"
#include "solver/index/subsets.hpp"

namespace morris::bench {

/// Distinct positions, the same on every run. Each draw picks a subspace evenly and then a position in it.
/// A repeat is drawn again, so a tiny subspace gives no more than it has.
inline std::vector<Position> random_positions(const Game& game, std::span<const Subspace> subspaces,
                                              std::size_t wanted) {
  constexpr int max_failures = 100'000;
  std::mt19937_64 random(1);
  const auto pick = [&](int pieces, Bitboard free) {
    const auto rank = static_cast<std::uint32_t>(random() % binomial(count(free), pieces));
    return deposit_bits(subset_at(pieces, rank), free);
  };
  const Bitboard all = game.definition().board.all();
  std::set<Sides> drawn;
  std::vector<Position> positions;
  for (int failures = 0; positions.size() < wanted;) {
    if (subspaces.empty() || ++failures > max_failures)
      throw InputError("there are too few positions to draw");
    const Subspace& subspace = subspaces[random() % subspaces.size()];
    const Bitboard mover = pick(subspace.mover, all);
    const Sides sides{mover, pick(subspace.other, all & ~mover), subspace.mover_hand, subspace.other_hand};
    if (is_impossible(game.definition(), sides) || !drawn.insert(sides).second) continue;
    positions.push_back(game.position(sides));
    failures = 0;
  }
  return positions;
}

}  // namespace morris::bench
