// Nine Men's Morris, read once.
#pragma once

#include "morris/game.hpp"

namespace morris::test {

inline const Game& standard() {
  static const Game game = Game::built_in("nine-mens-morris");
  return game;
}

}  // namespace morris::test
