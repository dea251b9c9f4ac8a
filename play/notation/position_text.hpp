// Position text, and telling it from the other lines of a file.
#pragma once

#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Whether a folded line is meant as a position, be it a right one or not.
bool looks_like_position(std::string_view chars);

/// Whether a folded line is words alone, so that passing over it can lose no position or move.
bool looks_like_title(const Game& game, std::string_view chars);

}  // namespace morris
