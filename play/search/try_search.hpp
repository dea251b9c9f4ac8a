// Estimates, for each of some moves, the chance that a fallible opponent goes wrong afterwards.
#pragma once

#include <span>

#include "morris/database.hpp"

namespace morris {

/// One `Try` for each of `moves`, which all have the same `outcome`: a draw, where to go wrong is to lose, or
/// a loss, where it is to let the win go. Coming back to a position of `history` counts for little.
std::vector<Try> search_tries(const Database& database, const Position& position, std::span<const Move> moves,
                              Outcome outcome, std::span<const Position> history = {});

}  // namespace morris
