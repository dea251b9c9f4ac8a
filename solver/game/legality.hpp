// Says why a position is impossible or a move illegal, by throwing InputError.
#pragma once

#include "morris/game.hpp"

namespace morris {

constexpr const char* color_name(Color color) { return color == Color::black ? "Black" : "White"; }

void check_position(const Game& game, const Position& position);

/// Accepts the first half of a turn too: a move that closes a mill and has yet to take.
void check_move(const Game& game, const Position& position, Move move);

}  // namespace morris
