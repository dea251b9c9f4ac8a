// A game in progress, which a third repetition or a resignation may end too.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "morris/game.hpp"

namespace morris {

struct MatchResult {
  /// Empty for a draw.
  std::optional<Color> winner;
  /// "White has two pieces left".
  std::string cause;
};

/// Empty unless the rules end the game in this position.
std::optional<MatchResult> result_of(const Game& game, const Position& position);

/// "Black wins: White has two pieces left".
std::string to_text(const MatchResult& result);

class Match {
 public:
  Match(Game game, const Position& start) : game_(std::move(game)), positions_{start} {}

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Position& position() const { return positions_.back(); }
  /// Whole turns; the last lacks its capture while that is pending.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  /// How often the position has stood on the board, now included.
  [[nodiscard]] int occurrences(const Position& position) const;
  /// Empty while the game goes on.
  [[nodiscard]] std::optional<MatchResult> result() const;

  /// Throws InputError if the rules forbid the move. It is for the caller to stop once there is a `result`.
  void play(Move move);
  void resign(Color color) { resigned_ = color; }
  /// Takes back a turn, and any resignation. False if there is no turn.
  bool undo();

 private:
  Game game_;
  /// One more than there are moves.
  std::vector<Position> positions_;
  std::vector<Move> moves_;
  std::optional<Color> resigned_;
};

}  // namespace morris
