// OpenSpiel's actions. One below 24 is a point, to place on or, after a mill, to take from. The others are
// slides: 24 + 24 × from + to. In words they are "Point 5" and "Move 0 -> 5".
#pragma once

#include "play/notation/move_text.hpp"

namespace morris {

/// Removes an action in words from the front of folded text.
std::optional<Spelling> take_action_words(std::string_view& chars);

/// Whether folded text starts a list of actions as Python prints one.
bool opens_action_list(std::string_view chars);

/// The move of an action, which is a number by itself, or what `take_action_words` gave. Throws InputError.
Move resolve_action(const Game& game, const Position& position, const Spelling& action);

}  // namespace morris
