// A line of the NNMM data set (Galassi and others): the board, four counts, and perhaps a move.
#pragma once

#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Both take folded text.
bool looks_like_nnmm(std::string_view chars);
Position parse_nnmm(const Game& game, std::string_view chars);

}  // namespace morris
