// NMM_LLM's positions: BOARD, the turn and the pieces placed, parted by bars.
#pragma once

#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Both take folded text.
bool looks_like_nmm_llm(std::string_view chars);
Position parse_nmm_llm(const Game& game, std::string_view chars);

}  // namespace morris
