// Numbers whole turns, as morris/arrays.hpp defines.
#pragma once

#include "morris/arrays.hpp"
#include "solver/game/definition.hpp"

namespace morris {

/// Converts between moves and their indices, and trusts both to be the game's.
class MoveNumbers {
 public:
  explicit MoveNumbers(const Definition& game)
      : points_(game.board.size()),
        captures_(game.rules.most_taken() == 0   ? 1
                  : game.rules.most_taken() == 1 ? first_pair()
                                                 : first_pair() + pairs_below(points_)) {}

  [[nodiscard]] MoveIndex count() const { return (points_ + 1) * points_ * captures_; }

  [[nodiscard]] MoveIndex index_of(Move move) const {
    const auto [from, to, take, second_take] = move.sorted();
    const int source = from == no_point ? 0 : 1 + from;
    const int capture = take == no_point          ? 0
                        : second_take == no_point ? 1 + take
                                                  : first_pair() + pairs_below(second_take) + take;
    return (source * points_ + to) * captures_ + capture;
  }

  [[nodiscard]] Move move_at(MoveIndex index) const;

 private:
  static constexpr int pairs_below(int point) { return point * (point - 1) / 2; }
  [[nodiscard]] int first_pair() const { return 1 + points_; }

  int points_;
  int captures_;
};

}  // namespace morris
