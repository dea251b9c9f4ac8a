// The columns of a row, and the maps between them that moves make.
//
// Within a row the free points are numbered 0, 1, 2... and called slots. A column is a set of slots.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solver/index/index.hpp"

namespace morris {

/// Renumbers `set` as if a new slot, not in it, came in at `slot`.
constexpr Bitboard open_slot(Bitboard set, int slot) { return set + (set & ~first_points(slot)); }

/// A function of a set that is a sum of two terms, one for the low byte and one for the rest.
struct SplitSum {
  const std::uint32_t* low = nullptr;
  const std::uint32_t* high = nullptr;

  std::uint32_t operator()(Bitboard set) const { return low[set & 0xFF] + high[set >> 8]; }
};

/// The sets of `size` among `slots`, ascending. There are none unless 0 <= size <= slots.
std::vector<Bitboard> list_subsets(int slots, int size);

class RowColumns {
 public:
  RowColumns(int slots, int size);

  [[nodiscard]] std::size_t count() const { return sets_.size(); }
  [[nodiscard]] const std::vector<Bitboard>& sets() const { return sets_; }
  /// From a set to its column.
  [[nodiscard]] SplitSum rank() const { return {low_ranks_.data(), high_ranks_.data()}; }

  /// The columns with a piece on `slot`, and those without, ascending. Adding the same piece to two sets
  /// keeps their order, so `having(slot)[i]` is `lacking(slot)[i]` of the next smaller size with that piece
  /// added.
  [[nodiscard]] const std::vector<std::uint32_t>& having(int slot) const { return having_[slot]; }
  [[nodiscard]] const std::vector<std::uint32_t>& lacking(int slot) const { return lacking_[slot]; }

 private:
  std::vector<Bitboard> sets_;
  std::array<std::uint32_t, 256> low_ranks_{};
  std::vector<std::uint32_t> high_ranks_;
  std::array<std::vector<std::uint32_t>, max_points> having_;
  std::array<std::vector<std::uint32_t>, max_points> lacking_;
};

/// Carries sets of the loser's pieces to the slots of another row, through that row's symmetry.
class SlotMap {
 public:
  /// `free` holds the points that are slots now. Those that `target` fills must not be in a set that is
  /// mapped. The result lasts until the next call.
  SplitSum to(const Index& index, Bitboard free, const RowOf& target);

 private:
  std::array<std::uint32_t, 256> low_{};
  std::vector<std::uint32_t> high_;
};

}  // namespace morris
