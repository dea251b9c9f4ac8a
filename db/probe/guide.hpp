// Finds the way through a win without depths, from a guide and a short search.
#pragma once

#include <span>
#include <unordered_map>

#include "db/probe/prober.hpp"

namespace morris {

/// The distance of a lost position counts the loser's moves until the next capture or placement, or the end,
/// when the winner hurries. A guide stores those beyond its horizon. For one thread, and one subspace.
class Guide {
 public:
  /// Empty if the losses of the subspace have no guide.
  static std::optional<Guide> find(Prober& prober, const Subspace& lost);

  [[nodiscard]] int horizon() const { return horizon_; }
  std::optional<int> stored_distance(const Sides& lost);

  /// The index of a position with the least distance. `lost` must not be empty.
  std::size_t nearest(std::span<const Sides> lost);

  int distance(const Sides& lost);
  /// Whether the distance of a lost position is at most `moves`.
  bool is_within(const Sides& lost, int moves);
  /// Whether the distance of a lost position is at most `moves`, going only by the positions after the
  /// loser's moves.
  bool follows_within(const Sides& lost, int moves);

 private:
  /// What the search has shown of a distance.
  struct Bounds {
    int least = 0;
    int most = 0;
  };

  Guide(Prober& prober, const Tables::Open& table, const Subspace& lost);

  bool winner_gets_within(const Sides& won, int moves);

  Prober& prober_;
  const Definition& game_;
  const Tables::Open& table_;
  int horizon_;
  std::unordered_map<std::uint64_t, Bounds> known_;
};

}  // namespace morris
