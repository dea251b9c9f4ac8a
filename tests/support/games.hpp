// Games small enough for the reference solver, on which every rule still comes into play.
#pragma once

#include <string>

#include "morris/game.hpp"

namespace morris::test {

/// Eleven points with one mirror, and `rules` as further keys of the definition.
inline Game small_game(const std::string& rules = R"("pieces": 4, "flying": 3)") {
  return Game::from_json(
      R"({"name": "small", "points": ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3", "d1", "d3"],
    "lines": [["a1", "b1", "c1"], ["a2", "b2", "c2"], ["a3", "b3", "c3"], ["a1", "a2", "a3"], ["b1", "b2", "b3"],
              ["c1", "d1"], ["c3", "d3"], ["d1", "c2", "d3"]], )" +
      rules + "}");
}

/// Twelve points with four symmetries, on which draws of several ranks are common.
inline Game ladder_game(const std::string& rules = R"("pieces": 5, "flying": 3)") {
  return Game::from_json(
      R"({"name": "ladder", "points": ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3", "a4", "b4", "c4"],
    "lines": [["a1", "b1", "c1"], ["a2", "b2", "c2"], ["a3", "b3", "c3"], ["a4", "b4", "c4"], ["a1", "a2"], ["c1", "c2"],
              ["b2", "b3"], ["a3", "a4"], ["c3", "c4"]], )" +
      rules + "}");
}

/// The 3x3 grid with diagonals, which five pieces a side can fill.
inline Game grid_game(const std::string& rules) {
  return Game::from_json(R"({"name": "grid", "points": ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"],
    "lines": [["a1", "b1", "c1"], ["a2", "b2", "c2"], ["a3", "b3", "c3"], ["a1", "a2", "a3"], ["b1", "b2", "b3"],
              ["c1", "c2", "c3"], ["a1", "b2", "c3"], ["a3", "b2", "c1"]], )" +
                         rules + "}");
}

}  // namespace morris::test
