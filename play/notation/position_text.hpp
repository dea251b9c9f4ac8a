// Position text, and telling it from the other lines of a file.
#pragma once

#include <string_view>

#include "morris/notation.hpp"

namespace morris {

/// The notation in which a folded line is meant as a position, valid or not. Position text and
/// FENs are `named`.
std::optional<Notation> position_notation(std::string_view chars);

inline bool looks_like_position(std::string_view chars) { return position_notation(chars).has_value(); }

/// Whether a line is a code fence of Markdown, which comes with text that was copied from a chat.
inline bool is_code_fence(std::string_view chars) {
  return chars.starts_with("```") || chars.starts_with("~~~");
}

/// Whether a folded line is words alone, so that passing over it can lose no position or move.
bool looks_like_title(const Game& game, std::string_view chars);

}  // namespace morris
