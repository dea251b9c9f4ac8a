// Tells draws apart, by the ending that perfect play settles in.
//
// An ending is a pair of piece counts with empty hands. A game's endings are ranked by how well they score,
// and each side of a drawn game strives for its highest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "morris/database.hpp"
#include "morris/fifty_moves.hpp"

namespace morris {

/// The ending in which play settles for good, as one side sees it.
struct Rank {
  /// Greater is better. 0 for equal numbers of pieces, and for a game that the rules end as a draw.
  int number = 0;
  /// The pieces of that side, and of the other. Both are 0 at rank 0.
  int own = 0;
  int other = 0;

  auto operator<=>(const Rank&) const = default;
  /// The same ending, as the other side sees it.
  [[nodiscard]] Rank operator-() const { return {-number, other, own}; }
};

/// Empty if the game's draws can be ranked.
std::optional<std::string> why_no_ranks(const Game& game);

/// For the side to move. Empty unless the position is drawn and its rank is stored. Throws DamagedTable or
/// SystemError.
std::optional<Rank> rank_of(const Database& database, const Position& position);

struct RankedAnswer {
  /// As `Database::query` gives it. Its draws are in order of rank, and following the first one reaches the
  /// ending against any defence.
  Answer answer;
  std::optional<Rank> rank;
  /// One for each of the answer's moves, for the side that makes it. Empty unless it draws and its rank is
  /// stored.
  std::vector<std::optional<Rank>> move_ranks;
  /// As `Database::to_capture`, for the position and for each of the answer's moves, which it includes.
  std::optional<int> to_capture;
  std::vector<std::optional<int>> moves_to_capture;
  /// For the position, and for each of the answer's moves.
  FiftyMoves fifty_moves = FiftyMoves::safe;
  std::vector<FiftyMoves> moves_fifty_moves;
};

/// Throws as `Database::query` does.
RankedAnswer query_ranks(const Database& database, const Position& position);

/// "Black can force 7 pieces against 6", for a rank as `side` sees it.
std::string describe(const Rank& rank, Color side);
/// "draw; Black can force 7 pieces against 6", or the value alone where there is no rank.
std::string describe(const Value& value, const std::optional<Rank>& rank, Color side);

/// "win, 12 plies to capture", or else as above: all that the answer says of one of its moves.
std::string describe_move(const RankedAnswer& ranked, std::size_t place, Color side);

}  // namespace morris
