// The columns of a row, and the maps between them that moves make.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solver/index/index.hpp"

namespace morris {

/// Renumbers `set` as if a new variable, not in it, came in at `variable`.
constexpr Column open_variable(Column set, int variable) {
  return Column(set.bits() + (set & ~Column::below(variable)).bits());
}

/// A function of a set that is a sum of two terms, one for the low byte and one for the rest.
struct SplitSum {
  const std::uint32_t* low = nullptr;
  const std::uint32_t* high = nullptr;

  std::uint32_t operator()(Column set) const { return low[set.bits() & 0xFF] + high[set.bits() >> 8]; }
};

/// The sets of `size` among `variables`, ascending. There are none unless 0 <= size <= variables.
std::vector<Column> list_subsets(int variables, int size);

class RowColumns {
 public:
  RowColumns(int variables, int size);

  [[nodiscard]] std::size_t count() const { return sets_.size(); }
  [[nodiscard]] const std::vector<Column>& sets() const { return sets_; }
  /// From a set to its column.
  [[nodiscard]] SplitSum rank() const { return {low_ranks_.data(), high_ranks_.data()}; }

  /// The columns with a piece on `variable`, and those without, ascending. Adding the same piece to two sets
  /// keeps their order, so `having(variable)[i]` is `lacking(variable)[i]` of the next smaller size with that
  /// piece added.
  [[nodiscard]] const std::vector<std::uint32_t>& having(int variable) const { return having_[variable]; }
  [[nodiscard]] const std::vector<std::uint32_t>& lacking(int variable) const { return lacking_[variable]; }

 private:
  std::vector<Column> sets_;
  std::array<std::uint32_t, 256> low_ranks_{};
  std::vector<std::uint32_t> high_ranks_;
  std::array<std::vector<std::uint32_t>, max_points> having_;
  std::array<std::vector<std::uint32_t>, max_points> lacking_;
};

/// Carries sets of the loser's pieces to the variables of another row, through that row's symmetry.
class ColumnMap {
 public:
  /// `free` holds the points that are variables now. Those that `target` fills must not be in a set that is
  /// mapped. The result lasts until the next call.
  SplitSum to(const Index& index, Bitboard free, const RowOf& target);

 private:
  std::array<std::uint32_t, 256> low_{};
  std::vector<std::uint32_t> high_;
};

}  // namespace morris
