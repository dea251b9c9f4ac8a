// A plain alpha-beta search on pieces and free steps, which counts both afresh in every position.
#pragma once

#include <algorithm>

#include "solver/game/moves.hpp"

namespace morris {

struct PlainSearch {
  const Definition& game;
  /// A free step scores 1.
  int piece = 8;
  int win = 1000;

  [[nodiscard]] int worth(Bitboard pieces, int hand, Bitboard empty) const {
    int total = piece * (count(pieces) + hand);
    for (const Point point : Points(pieces)) total += count(game.board.neighbours(point) & empty);
    return total;
  }

  /// For the side to move, and exact between `least` and `most`.
  [[nodiscard]] int score(const Sides& sides, int plies, int least, int most) const {
    const auto finished = [&](const Termination& termination) {
      return termination.outcome == Outcome::draw ? 0 : -win;
    };
    if (const auto termination = evident_termination(game, sides)) return finished(*termination);
    const Bitboard empty = game.board.all() & ~(sides.mover | sides.other);
    if (plies == 0)
      return worth(sides.mover, sides.mover_hand, empty) - worth(sides.other, sides.other_hand, empty);
    std::optional<int> best;
    for (const bool taking : {true, false}) {
      for_each_move(game, sides, [&](Move move) {
        if ((move.take != no_point) != taking || best >= most) return;
        const int floor = std::max(least, best.value_or(least));
        best = std::max(best, std::optional(-score(after(sides, move), plies - 1, -most, -floor)));
      });
    }
    return best ? *best : finished(blocked_termination(game));
  }
};

}  // namespace morris
