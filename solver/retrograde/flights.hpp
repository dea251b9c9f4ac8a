// The loser's flights. They concern only the few columns with the fewest pieces, so those are handled one by
// one.
#pragma once

#include <vector>

#include "solver/retrograde/row.hpp"

namespace morris {

class Flights {
 public:
  /// For the columns whose sizes are in `sizes`, a bit each, and with which a loser holding `hand` flies.
  Flights(const Rules& rules, int variables, int hand, Bitboard sizes);

  /// Ascending by size.
  [[nodiscard]] std::span<const Bitboard> columns() const { return columns_; }
  /// No larger column flies. Negative if none does.
  [[nodiscard]] int most_pieces() const { return columns_.empty() ? -1 : count(columns_.back()); }

  /// Writes the columns from which every flight closes one of `mills` or leads to a set bit of `wins`, and
  /// returns their number. `exits` is scratch.
  std::size_t list_cornered(const Word* wins, std::span<const Bitboard> mills, std::vector<Bitboard>& exits,
                            Bitboard* cornered) const;

  /// Calls `visit(before, after)` for each flight that closes one of `mills`, among the columns of `sizes`.
  template <class Visit>
  void for_each_taking(std::span<const Bitboard> mills, Bitboard sizes, Visit&& visit) const {
    for (const Point size : Points(sizes & sizes_)) {
      for (const Bitboard mill : mills) {
        const Bitboard others = first_points(variables_) & ~mill;
        for_each_subset(count(others), size - count(mill), [&](Bitboard rest) {
          const Bitboard after = mill | deposit_bits(rest, others);
          for (const Point to : Points(mill)) {
            for (const Point from : Points(others & ~after)) visit(after ^ bit(to) ^ bit(from), after);
          }
        });
      }
    }
  }

 private:
  /// A column with one piece in the air.
  struct Lift {
    /// Numbers the pieces that stay.
    std::uint32_t staying = 0;
    Bitboard lifted = 0;
  };

  int variables_;
  Bitboard sizes_ = 0;
  std::vector<Bitboard> columns_;
  /// For each column in turn, one per piece.
  std::vector<Lift> lifts_;
  std::uint32_t staying_sets_ = 0;
};

}  // namespace morris
