// The 24 points of Nine Men's Morris, which other programs' notations take for granted.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "morris/game.hpp"

namespace morris {

using PointOrder = std::array<std::string_view, max_points>;

/// The points row by row from the top.
inline constexpr PointOrder reading_order = {"a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5",
                                             "e5", "a4", "b4", "c4", "e4", "f4", "g4", "c3",
                                             "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1"};

/// The points ring by ring from the outside in, each clockwise from its top left.
inline constexpr PointOrder ring_order = {"a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",
                                          "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
                                          "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"};

/// Throws InputError unless the board has the standard points. `form` is what needs it, such as "a FEN".
void require_standard_points(const Game& game, std::string_view form);

/// The points that have `mark` in `board`, which has a character for each of `order`.
Bitboard points_marked(const Game& game, const PointOrder& order, std::string_view board, char mark);

/// Restores the dots that mark empty points in a folded board, where a word processor has made three of them
/// one character.
std::string with_plain_dots(std::string_view board);

/// The pieces in hand, for notations that count those `placed`. Throws InputError unless that is such a
/// count.
int hand_after(const Game& game, Color color, std::string_view placed);

}  // namespace morris
