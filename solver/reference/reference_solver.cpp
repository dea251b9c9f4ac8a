#include "solver/reference/reference_solver.hpp"

#include <numeric>

#include "solver/game/moves.hpp"
#include "solver/index/subsets.hpp"

namespace morris {
namespace {

std::uint64_t key_of(const Sides& sides) {
  const std::uint64_t hands = sides.mover_hand << 8 | sides.other_hand;
  return (hands << max_points | sides.mover) << max_points | sides.other;
}

}  // namespace

ReferenceSolver::ReferenceSolver(const Definition& game, const std::vector<Subspace>& subspaces) {
  for (const Subspace& subspace : subspaces) {
    for_each_subset(game.board.size(), subspace.mover, [&](Bitboard mover) {
      for_each_subset(game.board.size(), subspace.other, [&](Bitboard other) {
        const Sides sides{mover, other, subspace.mover_hand, subspace.other_hand};
        if ((mover & other) != 0 || is_impossible(game, sides)) return;
        numbers_.emplace(key_of(sides), positions_.size());
        positions_.push_back(sides);
      });
    });
  }
  solve(game);
}

void ReferenceSolver::solve(const Definition& game) {
  // One more number stands for all the positions in which the mover is down to two pieces.
  const auto beaten = static_cast<std::uint32_t>(positions_.size());
  const auto for_each_child = [&](std::uint32_t parent, auto&& visit) {
    if (evident_ending(game, positions_[parent])) return;
    for_each_move(game, positions_[parent], [&](Move move) {
      const Sides next = after(positions_[parent], move);
      visit(count(next.mover) + next.mover_hand < min_pieces ? beaten : numbers_.at(key_of(next)));
    });
  };

  // The parents of position p are parents[first_parent[p]] up to parents[first_parent[p + 1]].
  std::vector<int> open_moves(beaten);
  std::vector<std::size_t> first_parent(beaten + 2);
  for (std::uint32_t parent = 0; parent < beaten; ++parent) {
    for_each_child(parent, [&](std::uint32_t child) {
      ++open_moves[parent];
      ++first_parent[child];
    });
  }
  std::partial_sum(first_parent.begin(), first_parent.end(), first_parent.begin());
  std::vector<std::uint32_t> parents(first_parent.back());
  for (std::uint32_t parent = 0; parent < beaten; ++parent) {
    for_each_child(parent, [&](std::uint32_t child) { parents[--first_parent[child]] = parent; });
  }

  plies_.assign(beaten + 1, -1);
  std::vector<std::uint32_t> queue = {beaten};
  for (std::uint32_t position = 0; position < beaten; ++position) {
    const auto ending = ending_of(game, positions_[position]);
    if (ending && ending->outcome == Outcome::loss) queue.push_back(position);
  }
  for (const std::uint32_t position : queue) plies_[position] = 0;

  // Breadth first, so a winner meets its quickest move first, and a loser its slowest last.
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t child = queue[next];
    const bool lost = plies_[child] % 2 == 0;
    for (std::size_t i = first_parent[child]; i < first_parent[child + 1]; ++i) {
      const std::uint32_t parent = parents[i];
      if (plies_[parent] >= 0 || (!lost && --open_moves[parent] > 0)) continue;
      plies_[parent] = plies_[child] + 1;
      queue.push_back(parent);
    }
  }
}

Value ReferenceSolver::value(const Sides& sides) const {
  const int plies = plies_[numbers_.at(key_of(sides))];
  if (plies < 0) return {};
  return {plies % 2 == 0 ? Outcome::loss : Outcome::win, plies};
}

}  // namespace morris
