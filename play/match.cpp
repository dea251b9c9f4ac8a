// Matches, and the one place where moves are played in turn.

#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

using Cause = MatchResult::Cause;

Cause cause_of(const Ending& ending) {
  switch (ending.cause) {
    case Ending::Cause::two_pieces: return Cause::two_pieces;
    case Ending::Cause::row: return Cause::row;
    case Ending::Cause::blocked: return Cause::blocked;
    case Ending::Cause::move_limit: return Cause::move_limit;
    case Ending::Cause::full_board: break;
  }
  return Cause::full_board;
}

std::string describe_cause(const MatchResult& result) {
  const std::string side(describe(result.side));
  switch (result.cause) {
    case Cause::two_pieces: return side + " has two pieces left";
    case Cause::row: return "three in a row";
    case Cause::blocked: return side + " cannot move";
    case Cause::full_board: return "the board is full";
    case Cause::repetition: return "the same position came a third time";
    case Cause::move_limit: return "the move limit was reached";
    case Cause::resignation: break;
  }
  return side + " resigned";
}

}  // namespace

std::optional<MatchResult> result_of(const Game& game, const Position& position) {
  const std::optional<Ending> ending = game.ending(position);
  if (!ending) return std::nullopt;
  return MatchResult{ending->outcome == Outcome::loss ? std::optional(~position.turn()) : std::nullopt,
                     cause_of(*ending), position.turn()};
}

std::string to_text(const MatchResult& result) {
  return result.winner ? fmt::format("{} wins: {}", describe(*result.winner), describe_cause(result))
                       : "A draw: " + describe_cause(result);
}

std::optional<MatchResult> Match::result() const {
  if (resigned_) return MatchResult{~*resigned_, Cause::resignation, *resigned_};
  if (std::ranges::count_if(positions_,
                            [&](const Position& earlier) { return earlier.repeats(position()); }) >= 3)
    return MatchResult{std::nullopt, Cause::repetition, position().turn()};
  return result_of(game_, position());
}

void Match::play(Move move) {
  move = move.sorted();
  const Position next = game_.play(position(), move);
  if (position().capture_pending() && !moves_.empty()) {
    Move& turn = moves_.back();
    turn = Move{turn.from, turn.to, move.take, turn.take != no_point ? turn.take : move.second_take}.sorted();
    positions_.back() = next;
  } else {
    moves_.push_back(move);
    positions_.push_back(next);
  }
}

bool Match::undo() {
  resigned_.reset();
  if (moves_.empty()) return false;
  moves_.pop_back();
  positions_.pop_back();
  return true;
}

Match without_move_limit(const Match& match) {
  const Game game = match.game().with_move_limit(0);
  Match unlimited(game, match.positions().front());
  for (const Move move : match.moves()) unlimited.play(move);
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
