// Malom's clipboard: 38 fields, parted by commas.
#pragma once

#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Both take folded text.
bool looks_like_malom_clipboard(std::string_view chars);
Position parse_malom_clipboard(const Game& game, std::string_view chars);

}  // namespace morris
