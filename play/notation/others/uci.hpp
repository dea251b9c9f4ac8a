// The `position` command of Sanmill's UCI.
#pragma once

#include <string_view>

#include "play/notation/folding.hpp"

namespace morris {

inline constexpr const char* uci_start_needed = "position needs 'startpos' or 'fen FEN'";

/// Whether folded text is meant as a `position` command, valid or not.
bool looks_like_uci_position(std::string_view chars);

/// Removes all but the moves from `chars`, which is part of `text.chars()`, and gives "start" or the FEN.
/// Empty if the command has neither.
std::string take_uci_start(const FoldedText& text, std::string_view& chars);

}  // namespace morris
