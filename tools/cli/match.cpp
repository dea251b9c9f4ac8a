#include "tools/cli/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/game/legality.hpp"

namespace morris {

std::optional<MatchResult> result_of(const Game& game, const Position& position) {
  const std::optional<Ending> ending = game.ending(position);
  if (!ending) return std::nullopt;
  MatchResult result;
  if (ending->outcome == Outcome::loss) result.winner = ~position.turn();
  const std::string mover = color_name(position.turn());
  switch (ending->cause) {
    case Ending::Cause::two_pieces: result.cause = mover + " has two pieces left"; break;
    case Ending::Cause::row: result.cause = "three in a row"; break;
    case Ending::Cause::blocked: result.cause = mover + " cannot move"; break;
    case Ending::Cause::full_board: result.cause = "the board is full"; break;
  }
  return result;
}

std::string to_text(const MatchResult& result) {
  return result.winner ? fmt::format("{} wins: {}", color_name(*result.winner), result.cause)
                       : "A draw: " + result.cause;
}

int Match::occurrences(const Position& position) const {
  return static_cast<int>(std::ranges::count(positions_, position));
}

std::optional<MatchResult> Match::result() const {
  if (resigned_) return MatchResult{~*resigned_, fmt::format("{} resigned", color_name(*resigned_))};
  if (occurrences(position()) >= 3) return MatchResult{std::nullopt, "the same position came a third time"};
  return result_of(game_, position());
}

void Match::play(Move move) {
  const Position next = game_.play(position(), move);
  if (position().capture_pending() && !moves_.empty()) {
    moves_.back().take = move.take;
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

}  // namespace morris
