// The plain solver: an array of all positions, a counter of moves for each, and a queue. It uses no symmetry,
// no index and none of the kernels, so that tests can hold the fast solver to it.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "solver/game/definition.hpp"

namespace morris {

class ReferenceSolver {
 public:
  /// Solves every position of these subspaces, which must include all that they lead to.
  ReferenceSolver(const Definition& game, const std::vector<Subspace>& subspaces);

  [[nodiscard]] const std::vector<Sides>& positions() const { return positions_; }
  [[nodiscard]] Value value(const Sides& sides) const;

 private:
  struct State {
    /// The plies to the end: even for a loss, odd for a win, and negative while neither is known.
    int plies = -1;
    /// The moves that are not yet known to lose.
    int open_moves = 0;
  };

  /// A state for each pair of sets, whether or not they overlap.
  struct Grid {
    std::size_t other_sets = 0;
    std::vector<State> states;
  };

  [[nodiscard]] std::size_t place(const Grid& grid, const Sides& sides) const {
    return numbers_[sides.mover] * grid.other_sets + numbers_[sides.other];
  }
  void decide_parents(const Definition& game, const Sides& child, int plies, std::vector<Sides>& decided);

  /// Numbers the sets of each size.
  std::vector<std::uint32_t> numbers_;
  std::map<Subspace, Grid> grids_;
  std::vector<Sides> positions_;
};

}  // namespace morris
