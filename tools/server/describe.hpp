// Games, positions and records as JSON, with all that a page needs in order to know no rules.
#pragma once

#include <string>

#include "morris/game.hpp"
#include "solver/notation/record.hpp"

namespace morris {

std::string game_json(const Game& game);

/// `last` led to the position, and `repeated` says that its repetition has ended the game.
std::string state_json(const Game& game, const Position& position, Move last, bool repeated);

std::string record_json(const Game& game, const Record& record);

}  // namespace morris
