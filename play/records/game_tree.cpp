#include "morris/game_tree.hpp"

#include "morris/notation.hpp"
#include "play/records/numbering.hpp"

namespace morris {

std::string GameTree::next_number() const {
  if (moves.empty()) return number_of_ply(ply_of(start));
  const std::int64_t last = ply_of(moves.back().number);
  // Some records number each move, and not each pair.
  const bool numbers_each = moves.size() > 1 && last % 2 == 0 && ply_of(moves.end()[-2].number) == last - 2;
  return number_of_ply(last + (numbers_each ? 2 : 1));
}

RecordedMove& GameTree::play(const Game& game, Move move, std::string number, std::string written) {
  const Position next = game.play(end, move);
  if (end.capture_pending() && !moves.empty()) {
    RecordedMove& turn = moves.back();
    const Point other_take = turn.move.take != no_point ? turn.move.take : move.second_take;
    turn.move = Move{turn.move.from, turn.move.to, move.take, other_take}.sorted();
    turn.written = written.empty() ? to_text(game, turn.move) : turn.written + ' ' + written;
  } else {
    moves.push_back({end, move.sorted(), number.empty() ? next_number() : std::move(number),
                     written.empty() ? to_text(game, move) : std::move(written)});
  }
  end = next;
  return moves.back();
}

}  // namespace morris
