// Reads records for tests.
#pragma once

#include <sstream>

#include "morris/notation.hpp"
#include "morris/record.hpp"
#include "tests/support/standard_game.hpp"

namespace morris::test {

/// Each game's moves, or its error and any advice.
inline std::vector<std::string> read_games(const std::string& text, const Game& game = standard(),
                                           const RecordOptions& options = {}) {
  std::istringstream input(text);
  RecordReader reader(game, input, options);
  std::vector<std::string> games;
  while (true) {
    try {
      const std::optional<Record> record = reader.next();
      if (!record) return games;
      std::string& moves = games.emplace_back();
      for (const RecordedMove& played : record->moves)
        moves += (moves.empty() ? "" : " ") + to_text(game, played.move);
    } catch (const RecordError& error) {
      games.emplace_back(error.what());
      if (const auto& advice = error.advice())
        games.back() += " [" + advice->option + '=' + advice->value + ']';
    }
  }
}

}  // namespace morris::test
