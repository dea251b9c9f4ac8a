// Reads the argument of --game.
#pragma once

#include <string>

#include "morris/game.hpp"

namespace morris {

inline constexpr const char* default_game = "nine-mens-morris";

/// A built-in game's name, or else the path of a definition.
Game choose_game(const std::string& argument);

}  // namespace morris
