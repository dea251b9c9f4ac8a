// The order of a game's endgames, which gives its draws their ranks.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "morris/ranks.hpp"
#include "solver/game/definition.hpp"

namespace morris {

/// A side's pieces, and the other's.
using PieceCounts = std::pair<int, int>;

constexpr bool has_ranks(const Rules& rules) {
  return !rules.row_wins && !rules.move_with_hand && rules.move_limit == 0;
}

/// Throws InputError, with the reason, if the game has no ranks.
void check_has_ranks(const Game& game);

class EndgameOrder {
 public:
  EndgameOrder() = default;
  /// The endgames of rank 1, 2, and so on.
  explicit EndgameOrder(std::vector<PieceCounts> ascending) : ascending_(std::move(ascending)) {}

  /// Orders the endgames by the points that a side scores in each. `lead(subspace)` is the mover's wins less
  /// its losses, as a share of the positions.
  static EndgameOrder by_score(const Definition& game, const std::function<double(const Subspace&)>& lead);

  [[nodiscard]] const std::vector<PieceCounts>& ascending() const { return ascending_; }
  [[nodiscard]] int top() const { return static_cast<int>(ascending_.size()); }
  /// Whether the order has each unequal endgame of the game once, and no other.
  [[nodiscard]] bool fits(const Definition& game) const;

  [[nodiscard]] int rank_of(int own, int other) const;
  /// The rank of a number from `-top()` to `top()`, with its endgame.
  [[nodiscard]] Rank rank(int number) const;

  bool operator==(const EndgameOrder&) const = default;

 private:
  std::vector<PieceCounts> ascending_;
};

/// A rank as a byte, for the side that has a table's rows. Like a depth, it is better the less it is.
constexpr std::uint8_t rank_byte(int rank) { return static_cast<std::uint8_t>(128 - rank); }
constexpr int rank_in_byte(int byte) { return 128 - byte; }

/// The most quiet moves that a rank may lie away. The proof counts a little further, in the same byte.
inline constexpr int max_rank_distance = 250;

}  // namespace morris
