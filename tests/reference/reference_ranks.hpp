// The plain solver of ranks: it raises what each side can force until nothing changes. It uses no symmetry,
// no levels and no distances.
#pragma once

#include "solver/game/endgames.hpp"
#include "tests/reference/reference_solver.hpp"

namespace morris {

/// The rank of each drawn position that `values` has solved, for the side to move.
std::map<Sides, int> reference_ranks(const Definition& game, const ReferenceSolver& values,
                                     const EndgameOrder& endgames);

}  // namespace morris
