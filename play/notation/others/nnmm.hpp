// A line of the NNMM data set (Galassi and others): the board, four counts, and perhaps a move.
#pragma once

#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Whether folded text is meant as a line of the NNMM data set, valid or not.
bool looks_like_nnmm(std::string_view chars);
/// `chars` is folded text.
Position parse_nnmm(const Game& game, std::string_view chars);

}  // namespace morris
