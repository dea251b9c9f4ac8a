// Alpha-beta search without tables. It plays the lower levels, and models the opponent of Perfect.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "morris/play.hpp"
#include "play/search/evaluation.hpp"
#include "solver/game/moves.hpp"

namespace morris {

inline constexpr int win_score = 1000;

/// A position as a search needs it.
struct Node {
  Sides sides;
  int clock = 0;
};

constexpr Node after(const Rules& rules, const Node& node, Move move) {
  return {after(node.sides, move), clock_after(rules, node.clock, move)};
}

/// Its effort is counted as work, about one unit a move generated, and never as time. So every machine finds
/// the same moves.
class Search {
 public:
  static constexpr int max_plies = 12;

  /// `open_mill_score` is added for each empty point on which a side would close a mill.
  explicit Search(const Definition& game, std::uint64_t budget = std::numeric_limits<std::uint64_t>::max(),
                  int open_mill_score = 0)
      : game_(game), evaluation_(game.board), budget_(budget), open_mill_score_(open_mill_score) {}

  /// For the side to move. A score at or below `alpha`, or at or above `beta`, is only a bound. It means
  /// nothing once the search `is_exhausted`.
  int score(const Node& node, int plies, int alpha = -win_score, int beta = win_score) {
    return negamax(node, evaluation_.of(node.sides), plies, alpha, beta);
  }

  /// The best of `candidates`, which are legal and not empty, by iterative deepening to at most so many
  /// plies. Chance decides between equals.
  Move best_move(const Position& position, std::vector<Move> candidates, int plies, Random& random);

  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] bool is_exhausted() const { return work_ > budget_; }

 private:
  struct OrderedMove {
    int gain = 0;
    Move move;
  };

  int negamax(const Node& node, int evaluation, int plies, int alpha, int beta);
  /// The most that any move adds to the evaluation, or `-win_score` if there is no move.
  [[nodiscard]] int greatest_gain(const Sides& sides) const;
  [[nodiscard]] bool may_end_next_ply(const Node& node) const;

  const Definition& game_;
  Evaluation evaluation_;
  std::uint64_t budget_;
  int open_mill_score_;
  std::uint64_t work_ = 0;
  /// By the plies that are left, so that the search stops allocating once it has warmed up.
  std::array<std::vector<OrderedMove>, max_plies + 1> moves_;
};

}  // namespace morris
