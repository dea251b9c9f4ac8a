// Boards, values and moves, as people read them in a terminal.
#pragma once

#include <string>
#include <vector>

#include "morris/openings.hpp"
#include "morris/solve.hpp"

namespace morris {

/// The board with its lines and coordinates. Black's pieces are B, and White's W.
std::string draw_board(const Game& game, const Position& position);

/// A table of the value of each start, with the first player's hands down and the second's across.
std::string hands_grid(const std::vector<Handicap>& handicaps);

/// Moves with their numbers, wrapped into lines: "1. d6 f4 2. d2".
std::string numbered_moves(const Game& game, const std::vector<Move>& moves);

/// An answer's moves, a line each. In a long list the moves are grouped by value, best first, but the
/// best tries of a drawn position still get a line.
std::string move_list(const Game& game, const std::vector<ScoredMove>& moves, Color mover);

/// What a solve will take, beside what the machine has, in four lines.
std::string describe_cost(const Database& database, const SolveCost& cost, int threads_asked);

}  // namespace morris
