// How the game stands at its beginning: after a few plies, and with unequal hands.
#pragma once

#include <functional>
#include <vector>

#include "morris/database.hpp"

namespace morris {

struct Opening {
  /// From the start, with Black first. Of the lines that reach the position or an image of it, this is the
  /// first by its moves' text.
  std::vector<Move> moves;
  Position position;
  /// The value of the last move, for the side that made it, with what the 50-move rule does to it.
  Value value;
};

inline constexpr std::size_t max_openings = 10'000'000;

/// Visits each position that arises after exactly so many plies, once up to symmetry. Throws InputError at
/// once if the subspaces of all the plies on the way hold more than `max_openings` positions, and otherwise
/// as `Database::probe` does.
void list_openings(const Database& database, int plies, const std::function<void(const Opening&)>& visit);

struct Handicap {
  /// The pieces with which the first player starts, and the second.
  int first = 0;
  int second = 0;
  /// For the first player.
  Value value;
};

/// Every pair of hands from three pieces up, by the first and then the second. Throws MissingTable unless all
/// are solved, as by `SolveOptions::hands`.
std::vector<Handicap> hand_values(const Database& database);

}  // namespace morris
