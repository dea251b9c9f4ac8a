// The game that a user names.
#pragma once

#include <string>

#include "morris/game.hpp"

namespace morris {

struct ChosenGame {
  Game game;
  /// What `parse_game` made it from. Empty for a built-in game.
  std::string definition;
};

/// Takes a built-in game's name, or else the path of a definition. Throws InputError.
ChosenGame choose_game(const std::string& argument);

}  // namespace morris
