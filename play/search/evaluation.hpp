// The static evaluation of the searches: material and mobility, updated move by move.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solver/game/definition.hpp"

namespace morris {

/// A step to an empty point scores 1.
inline constexpr int piece_score = 8;

/// Two enemies side by side take a step from each other, which leaves the difference as it is. So a side's
/// mobility can be counted from its own pieces alone: each adds its neighbours, less two for each friend
/// there.
class Evaluation {
 public:
  /// By point: what a piece there adds to its side's mobility.
  using Mobility = std::array<std::int8_t, 32>;

  explicit Evaluation(const Board& board);

  /// For the side to move.
  [[nodiscard]] int of(const Sides& sides) const {
    return worth(sides.mover, sides.mover_hand) - worth(sides.other, sides.other_hand);
  }

  [[nodiscard]] Mobility mobility_beside(Bitboard friends) const {
    const Mobility& low = by_byte_[0][friends & 0xFF];
    const Mobility& middle = by_byte_[1][friends >> 8 & 0xFF];
    const Mobility& high = by_byte_[2][friends >> 16];
    Mobility sum{};
    for (std::size_t i = 0; i < sum.size(); ++i)
      sum[i] = static_cast<std::int8_t>(low[i] + middle[i] + high[i]);
    return sum;
  }

  /// What a move adds to the evaluation, for the side that makes it. `own` is the mobility beside its pieces.
  [[nodiscard]] int gain(const Sides& sides, const Mobility& own, Move move) const {
    int total = own[move.to];  // NOLINT(bugprone-signed-char-misuse): a number, which may be negative
    // A piece that slides was counted as a friend beside the point that it goes to.
    if (move.from != no_point)
      total += (contains(board_.neighbours(move.from), bit(move.to)) ? 2 : 0) - own[move.from];
    if (move.take != no_point) total += loss(sides.other, move.take);
    if (move.second_take != no_point) total += loss(sides.other & ~bit(move.take), move.second_take);
    return total;
  }

 private:
  [[nodiscard]] int worth(Bitboard pieces, int hand) const;
  [[nodiscard]] int loss(Bitboard pieces, Point taken) const {
    return piece_score + by_byte_[0][pieces & 0xFF][taken] + by_byte_[1][pieces >> 8 & 0xFF][taken] +
           by_byte_[2][pieces >> 16][taken];
  }

  const Board& board_;
  /// By each byte of a set of pieces. The three add up.
  std::vector<std::array<Mobility, 256>> by_byte_;
};

}  // namespace morris
