// Moves whose points are numbered in reading order: from 1 by PlayOK, and from 0 by GamesCrafters.
//
// OpenSpiel's actions count points from 0 too. An action below 24 is a point, to place on or, after a mill,
// to take from. The others are slides: 24 + 24 × from + to. In words they are "Point 5" and "Move 0 -> 5".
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

/// Removes one of OpenSpiel's actions in words from the front of folded text.
std::optional<Spelling> take_action_words(std::string_view& chars);

/// Whether folded text starts a list of actions as Python prints one.
bool opens_action_list(std::string_view chars);

/// The move of an action, which is a number by itself, or what `take_action_words` gave. Throws InputError.
Move resolve_action(const Game& game, const Position& position, const Spelling& action);

/// A move in numbers: from 1 "10-1x23", from 0 "9-0r22", and as OpenSpiel's actions "240 22". The board must
/// have the standard points.
std::string to_numbered_text(const Game& game, Move move, Notation notation);

}  // namespace morris
