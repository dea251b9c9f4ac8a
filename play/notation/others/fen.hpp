// Sanmill's FEN.
#pragma once

#include "morris/game.hpp"
#include "play/notation/folding.hpp"

namespace morris {

/// Whether folded text is meant as a FEN, valid or not.
bool looks_like_fen(std::string_view chars);

/// `chars` is a part of `text.chars()`.
Position parse_fen(const Game& game, const FoldedText& text, std::string_view chars);

}  // namespace morris
