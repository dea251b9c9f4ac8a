// Moves whose points are numbered in reading order: from 1 by PlayOK, and from 0 by GamesCrafters.
#pragma once

#include "play/notation/move_text.hpp"

namespace morris {

constexpr bool is_numbered(Notation notation) {
  return notation == Notation::playok || notation == Notation::zero_based || notation == Notation::openspiel;
}

/// Throws InputError for a number that the notation lacks, and for a board without the standard points.
Point numbered_point(const Game& game, std::string_view number, Notation notation);

/// Removes GamesCrafters' capture, "r7", from the front of folded text.
std::optional<Spelling> take_removal(const Game& game, std::string_view& chars);

/// A move in numbers: from 1 "10-1x23", from 0 "9-0r22", and as OpenSpiel's actions "240 22". The board must
/// have the standard points.
std::string to_numbered_text(const Game& game, Move move, Notation notation);

}  // namespace morris
