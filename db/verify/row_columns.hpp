// The columns of a row, and the maps between them that moves make.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solver/index/index.hpp"

namespace morris {

/// Some of a row's columns, a bit each.
using ColumnBits = std::vector<std::uint64_t>;

/// Calls `visit(column)` for each of the `bits`, which are the word of a `ColumnBits` with that number.
template <class Visit>
void for_each_bit(std::size_t word, std::uint64_t bits, Visit&& visit) {
  for (; bits != 0; bits &= bits - 1) visit(64 * word + static_cast<unsigned>(std::countr_zero(bits)));
}

/// Counts up to two in each of 64 columns.
struct Tallies {
  std::uint64_t once = 0;
  std::uint64_t twice = 0;

  void add(std::uint64_t bits) {
    twice |= once & bits;
    once |= bits;
  }
};

/// A function of a set that is a sum of two terms, one for the low byte and one for the rest.
struct SplitSum {
  const std::uint32_t* low = nullptr;
  const std::uint32_t* high = nullptr;

  std::uint32_t operator()(Column set) const { return low[set.bits() & 0xFF] + high[set.bits() >> 8]; }
};

/// The sets of `size` among `variables`, ascending. There are none unless 0 <= size <= variables.
class RowColumns {
 public:
  RowColumns(int variables, int size);

  [[nodiscard]] std::size_t count() const { return sets_.size(); }
  [[nodiscard]] const std::vector<Column>& sets() const { return sets_; }
  /// The function that takes a set to its column.
  [[nodiscard]] SplitSum rank() const { return {low_ranks_.data(), high_ranks_.data()}; }

  [[nodiscard]] std::size_t words() const { return all_.size(); }
  [[nodiscard]] const ColumnBits& all() const { return all_; }
  /// The columns with a piece on `variable`.
  [[nodiscard]] const ColumnBits& having(int variable) const { return having_[variable]; }
  /// One word of the columns that have a piece on each of the `variables`.
  [[nodiscard]] std::uint64_t having_all(Column variables, std::size_t word) const {
    std::uint64_t bits = all_[word];
    for (const int variable : variables) bits &= having_[variable][word];
    return bits;
  }

 private:
  std::vector<Column> sets_;
  std::array<std::uint32_t, 256> low_ranks_{};
  std::vector<std::uint32_t> high_ranks_;
  ColumnBits all_;
  std::array<ColumnBits, max_points> having_;
};

/// Carries sets of the loser's pieces to the variables of another row, through a symmetry.
class ColumnMap {
 public:
  /// The map from the row that stands on `from` to the row on `to`. A set that is mapped must not land on the
  /// latter's pieces, and may hold only the first `points` of the board. The result lasts until the next
  /// call.
  SplitSum between(const Index& index, Bitboard from, int symmetry, Bitboard to, int points = max_points);

 private:
  std::array<std::uint32_t, 256> low_{};
  std::vector<std::uint32_t> high_;
};

}  // namespace morris
