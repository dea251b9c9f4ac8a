// Turns the tokens of a line of moves into a tree: its moves, and their glyphs, comments and variations.
#pragma once

#include "morris/game_tree.hpp"
#include "play/records/record_lexer.hpp"

namespace morris {

/// Plays a move token at the end of `tree`. Throws InputError if it is illegal, or not in `notation`.
void add_move(const Game& game, GameTree& tree, const Token& move, Notation notation, std::string number);

/// Reads notes, and puts them after the first `plies` moves of `tree`. A variation's moves may be in
/// `notation`, or have named points. Throws InputError for text that is no note.
void add_notes(const Game& game, GameTree& tree, std::size_t plies, std::string_view pgn, Notation notation);

}  // namespace morris
