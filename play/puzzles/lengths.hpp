// Which lengths puzzles can have, and which tables are needed to choose by them.
#pragma once

#include "morris/puzzles.hpp"
#include "morris/solve.hpp"

namespace morris {

/// The depths that a remedy builds for these puzzles.
Depths depths_for_puzzles(const Game& game, const PuzzleOptions& options);

/// Whether puzzles are chosen by their length in this subspace. That depends on the game alone, and so the
/// puzzles do not depend on which further depths are stored.
bool is_measured(const Game& game, const Subspace& subspace);

/// The lengths within the options' bounds that the tables have, ascending. Empty if the options have no
/// bound. Throws InputError if there are none, and MissingTable unless every measured subspace has its
/// depths.
std::vector<int> possible_lengths(const Database& database, const PuzzleOptions& options);

}  // namespace morris
