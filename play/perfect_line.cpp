// The line that perfect play follows.
#include <set>

#include "db/remote/rounds.hpp"
#include "morris/analysis.hpp"

namespace morris {

PerfectLine perfect_line(const Database& database, Position position) {
  return perfect_line(database, position, database.query(position, Detail::full));
}

PerfectLine perfect_line(const Database& database, Position position, Answer answer) {
  using Stop = PerfectLine::Stop;
  constexpr std::size_t max_drawn_line = 100;
  std::vector<Move> moves;
  for (std::set<std::pair<Sides, Color>> seen;
       position.capture_pending() || seen.emplace(position.sides(), position.turn()).second;) {
    if (!moves.empty()) answer = database.query(position, Detail::full);
    Rounds::stop_if_guessing();
    if (answer.moves.empty()) return {moves, Stop::game_over};
    if (!answer.progress) return {moves, Stop::no_depths};
    if (answer.value.outcome == Outcome::draw && moves.size() == max_drawn_line)
      return {moves, Stop::long_enough};
    position = database.game().play(position, moves.emplace_back(answer.moves.front().move));
  }
  return {moves, Stop::repetition};
}

}  // namespace morris
