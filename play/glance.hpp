// How a position looks to a player who counts pieces and free steps, a few plies ahead.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/game/definition.hpp"

namespace morris {

/// An alpha-beta search. A step to an empty point scores 1.
class Glance {
 public:
  static constexpr int piece_score = 8;
  static constexpr int win_score = 1000;
  static constexpr int max_plies = 7;

  explicit Glance(const Definition& game);

  /// For the side to move. A score at or below `least`, or at or above `most`, is only a bound.
  int score(const Sides& sides, int plies, int least = -win_score, int most = win_score);

  /// About the moves looked at so far.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct Option {
    int gain = 0;
    Move move;
  };

  /// By point: what a piece there adds to its side's steps.
  using Steps = std::array<std::int8_t, 32>;

  [[nodiscard]] Steps steps_beside(Bitboard pieces) const;
  [[nodiscard]] int worth(Bitboard pieces, int hand) const;
  template <class Visit>
  void for_each_option(const Sides& sides, Visit&& visit);
  int search(const Sides& sides, int lead, int plies, int least, int most);

  const Definition& game_;
  /// By each byte of a set of pieces. The three add up.
  std::vector<std::array<Steps, 256>> steps_;
  std::uint64_t work_ = 0;
  /// By the plies that are left.
  std::array<std::vector<Option>, max_plies + 1> options_;
};

}  // namespace morris
