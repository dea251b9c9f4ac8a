// Ranks of positions, from the stored tables and, where a table was left out, from its children.
#pragma once

#include "db/probe/prober.hpp"

namespace morris {

/// How good a position is for the side to move: its rank, or beyond all ranks if it is decided.
struct Standing {
  static constexpr int won = 127;
  static constexpr int lost = -won;

  int rank = 0;
  /// With empty hands, where the other side forces a better ending than the present one: its quiet moves
  /// before the next capture. Otherwise 0.
  int distance = 0;

  bool operator==(const Standing&) const = default;
  [[nodiscard]] constexpr bool is_drawn() const { return rank != won && rank != lost; }
};

/// Whether the ranks that the position needs are there, as far as its own table shows.
bool is_ranked(Prober& prober, const Position& position);

/// What the table holds for an entry. Its draws and ranks must be stored.
Standing stored_standing(Prober& prober, const Tables::Open& draws, const Sides& sides);

/// Throws MissingTable where ranks are not there.
Standing standing_of(Prober& prober, const Sides& sides);

}  // namespace morris
