// What the tables say to a player who sets traps, and what it costs to ask them.
#pragma once

#include "db/probe/prober.hpp"
#include "play/opponent.hpp"

namespace morris {

/// For a player whose position has one outcome, a draw or a loss, and who hopes for a better one.
class Prospects {
 public:
  Prospects(const Database& database, const Position& position, Outcome outcome);

  /// Whether a move of the player's, which has led to `sides`, keeps the outcome.
  bool keeps(const Sides& sides, int clock);
  /// Whether a move of the opponent's, which has led to `sides`, has improved it.
  bool improves(const Sides& sides, int clock);

  /// How much there is to play for after a move of the player's, in the units of `Glance`: by the rank of a
  /// draw, or the length of a loss. 0 where that is not stored.
  int promise(const Sides& sides);
  /// The chance that the opponent goes wrong later, where the player is to move with such a lead.
  [[nodiscard]] Chance estimate(const Sides& sides, int score, int promise) const;

  /// In the units of `Glance::work`. It depends neither on the cache nor on how the tables are stored, so
  /// that a pack gives the tries of its source.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  Prober& prober_;
  const Definition& game_;
  Outcome outcome_;
  bool ranked_;
  std::uint64_t work_ = 0;
};

}  // namespace morris
