// Malom's clipboard: 38 fields, separated by commas.
#pragma once

#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Whether folded text is meant as Malom's clipboard, valid or not.
bool looks_like_malom_clipboard(std::string_view chars);
/// `chars` is folded text.
Position parse_malom_clipboard(const Game& game, std::string_view chars);

}  // namespace morris
