// Follows a record's move numbers, since a gap in them is the only trace of a lost move.
#pragma once

#include <string>

#include "play/records/record_lexer.hpp"

namespace morris {

class Numbering {
 public:
  Numbering() = default;
  /// Until the record gives a number, labels follow the move number of its start, if that has one.
  explicit Numbering(const Position& start);

  /// `plies` have been played. A record from a given position may start at any number. Throws InputError.
  void see(const Token& number, int plies, bool from_start);

  /// "5." or "5...", for the move after `plies`.
  [[nodiscard]] std::string label(int plies) const;

 private:
  /// The last number seen, and the ply that it stands before.
  int number_ = 0;
  int ply_ = 0;
  /// Most records number pairs of moves, and some each move.
  int stride_ = 0;
  /// Before the start, by its move number.
  int earlier_plies_ = 0;
};

}  // namespace morris
