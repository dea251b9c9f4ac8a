// A game in progress.

#include <fmt/format.h>

#include "morris/play.hpp"
#include "play/records/pgn.hpp"
#include "play/records/result.hpp"
#include "play/records/variant.hpp"

namespace morris {

std::optional<Termination> Match::result() const {
  if (resigned_) return Termination{Termination::Cause::resignation, Outcome::loss, *resigned_};
  if (ends_in_repetition(tree_))
    return Termination{Termination::Cause::repetition, Outcome::draw, position().turn()};
  return game_.ending(position());
}

void Match::play(Move move) {
  // A capture that completes a turn takes the place of that turn's first part.
  const Move turn = tree_.play(game_, move).move;
  moves_.resize(tree_.moves.size());
  moves_.back() = turn;
  positions_.resize(moves_.size() + 1, tree_.end);
  positions_.back() = tree_.end;
}

Record Match::record() const {
  Record record{tree_};
  // Even the empty board gets these tags, since nothing else says who began.
  add_position_tags(game_, record);
  if (const std::optional<Termination> ended = result()) {
    record.result = result_for(ended->winner());
    if (ended->cause == Termination::Cause::resignation)
      record.tags.emplace_back("Termination", "resignation");
    if (ended->cause == Termination::Cause::repetition) record.tags.emplace_back("Termination", "repetition");
  }
  return record;
}

bool Match::undo() {
  resigned_.reset();
  if (tree_.moves.empty()) return false;
  tree_.end = tree_.moves.back().before;
  tree_.moves.pop_back();
  moves_.pop_back();
  positions_.pop_back();
  return true;
}

Match without_move_limit(const Match& match) {
  Match unlimited(match.game().with_move_limit(0), match.tree().start);
  for (const RecordedMove& played : match.tree().moves) unlimited.play(played.move);
  return unlimited;
}

Match replay(const Game& game, const Position& start, const std::vector<std::string>& moves,
             const std::function<void(const Match&, Move)>& before_move) {
  Match match(game, start);
  for (std::size_t number = 0; number < moves.size(); ++number) {
    try {
      const Move move = parse_move(game, moves[number]);
      if (before_move) before_move(match, move);
      match.play(move);
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", number + 1, error.what()));
    }
  }
  return match;
}

}  // namespace morris
