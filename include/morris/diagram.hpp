// Positions as pictures.
#pragma once

#include <string>

#include "morris/database.hpp"

namespace morris {

/// A whole SVG document: the board with its coordinates, and a caption with the turn and the hands. It needs
/// no font, style sheet or colour in particular, so it prints well.
std::string to_svg(const Game& game, const Position& position);

/// The diagram with the position's value, that of each move on the board, and a list of them below it.
std::string to_svg(const Game& game, const Position& position, const Answer& answer);

/// A move's value in a few characters, for a label on the board: "W31", "L", "D+4". A star says that the
/// 50-move rule may draw it.
std::string badge_text(const Value& value);

}  // namespace morris
