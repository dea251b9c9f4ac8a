#include "db/arrays/move_index.hpp"

#include <fmt/format.h>

#include "solver/game/legality.hpp"

namespace morris {

Move MoveNumbers::move_at(MoveIndex index) const {
  const int step = static_cast<int>(index) / captures_;
  const int capture = static_cast<int>(index) % captures_;
  Move move{.from = step < points_ ? no_point : static_cast<Point>(step / points_ - 1),
            .to = static_cast<Point>(step % points_)};
  if (capture >= first_pair()) {
    move.second_take = 1;
    while (first_pair() + pairs_below(move.second_take + 1) <= capture) ++move.second_take;
    move.take = static_cast<Point>(capture - first_pair() - pairs_below(move.second_take));
  } else if (capture > 0) {
    move.take = static_cast<Point>(capture - 1);
  }
  return move;
}

MoveIndex move_index_count(const Game& game) { return MoveNumbers(game.definition()).count(); }

MoveIndex move_index(const Game& game, Move move) {
  if (move.to == no_point) throw InputError("a capture by itself has no index: only a whole turn has");
  for (const Point point : {move.from, move.to, move.take, move.second_take}) {
    if (point != no_point) check_point(game, point);
  }
  if (move.takes() > rules_of(game).most_taken() || (move.takes() == 2 && move.take == move.second_take))
    throw InputError(fmt::format("no turn of {} takes those pieces", game.title()));
  return MoveNumbers(game.definition()).index_of(move);
}

Move move_at(const Game& game, MoveIndex index) {
  const MoveNumbers numbers(game.definition());
  if (index >= numbers.count())
    throw InputError(fmt::format("there is no move {}: the last index is {}", index, numbers.count() - 1));
  return numbers.move_at(index);
}

std::vector<MoveIndex> move_images(const Game& game) {
  const MoveNumbers numbers(game.definition());
  std::vector<MoveIndex> images;
  for (int symmetry = 0; symmetry < symmetry_count(game); ++symmetry) {
    for (MoveIndex index = 0; index < numbers.count(); ++index)
      images.push_back(numbers.index_of(transform(game, symmetry, numbers.move_at(index))));
  }
  return images;
}

}  // namespace morris
