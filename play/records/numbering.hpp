// Move numbers. A record's own are checked, since a gap in them is the only trace of a lost move.
#pragma once

#include <string>

#include "play/records/record_lexer.hpp"

namespace morris {

/// The plies before a position as PGN numbers them, in pairs that begin with White's.
std::int64_t ply_of(const Position& position);
/// 0 for "1.", 1 for "1...", 2 for "2.", and so on.
std::int64_t ply_of(std::string_view number);
std::string number_of_ply(std::int64_t ply);

/// Follows the numbers of one line of moves.
class Numbering {
 public:
  /// Until the line gives a number, its moves are numbered from `first_ply`.
  explicit Numbering(std::int64_t first_ply = 0) : first_ply_(first_ply) {}

  /// Takes a number that stands after `plies` moves. A line `from_start` of the game must begin at 1, and any
  /// other may begin anywhere. Throws InputError if the number does not follow from the last one.
  void see(const Token& number, int plies, bool from_start);

  /// "5." or "5...", for the move after `plies`.
  [[nodiscard]] std::string label(int plies) const;

 private:
  std::int64_t first_ply_;
  /// The last number seen, and the ply that it stands before.
  int number_ = 0;
  int ply_ = 0;
  /// The plies to a number, once that is known: 2 in most records, and 1 in those that number each move.
  int stride_ = 0;
};

}  // namespace morris
