// MFEN, the position of the Mill Interchange Format 1.0.
#pragma once

#include "morris/game.hpp"
#include "play/notation/folding.hpp"

namespace morris {

/// Whether folded text is meant as an MFEN, valid or not.
inline bool looks_like_mfen(std::string_view chars) { return chars.starts_with("mfen/"); }

/// `chars` is a part of `text.chars()`.
Position parse_mfen(const Game& game, const FoldedText& text, std::string_view chars);

}  // namespace morris
