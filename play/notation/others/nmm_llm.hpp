// NMM_LLM's positions: BOARD, the turn and the pieces placed, separated by bars.
#pragma once

#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Whether folded text is meant as a position of NMM_LLM, valid or not.
bool looks_like_nmm_llm(std::string_view chars);
/// `chars` is folded text.
Position parse_nmm_llm(const Game& game, std::string_view chars);

}  // namespace morris
