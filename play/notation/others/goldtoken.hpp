// GoldToken's table of moves: a row's number without a dot, and then "Place to d6" or "a1 -> a4", perhaps
// with ", take d7".
#pragma once

#include "play/notation/move_text.hpp"

namespace morris {

/// Removes "place to d6", with any capture, from the front of folded text.
std::optional<Spelling> take_place_to(std::string_view& chars);

/// Removes the number from the front of a folded line, if that is a row of GoldToken's.
std::optional<int> take_row_number(std::string_view& chars);

}  // namespace morris
