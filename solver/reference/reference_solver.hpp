// The plain solver: a hash table of positions and a counter of moves for each. It uses no symmetry, no index
// and none of the kernels, so that tests can hold the fast solver to it.
#pragma once

#include <cstdint>
#include <unordered_map>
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
  void solve(const Definition& game);

  std::vector<Sides> positions_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  /// Even for a loss, odd for a win, and negative for a draw.
  std::vector<int> plies_;
};

}  // namespace morris
