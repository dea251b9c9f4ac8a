// The layout of the columns, which is the same for all rows with the same number of variables.
#pragma once

#include <array>
#include <vector>

#include "solver/game/board.hpp"
#include "solver/kernels/kernels.hpp"

namespace morris {

/// A truth table of the columns whose size is in `sizes`.
std::vector<Word> columns_sized(int variables, Sizes sizes);

/// The columns of a row of depths.
class Columns {
 public:
  Columns(const Board& board, int variables, int size);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::size_t words() const { return (count_ + 63) / 64; }

  /// ORs into `mask` the columns that hold all of `ones` and none of `zeros`.
  void mark(Column ones, Column zeros, Word* mask) const;

  /// In a row with so many low variables, the sets of high ones that its columns have, ascending.
  [[nodiscard]] std::span<const Column> high_parts(int low_variables) const {
    return high_parts_[low_variables];
  }
  /// In a row with so many low variables, the first column with each set of high ones.
  [[nodiscard]] const std::uint32_t* run_starts(int low_variables) const {
    return run_starts_[low_variables].data();
  }

 private:
  int size_;
  std::uint32_t count_;
  /// By variable: the columns that lack it, and those that hold it.
  std::vector<std::array<std::vector<Word>, 2>> masks_;
  std::vector<Word> all_;
  std::array<std::vector<Column>, max_low_points + 1> high_parts_;
  std::array<std::vector<std::uint32_t>, max_low_points + 1> run_starts_;
};

}  // namespace morris
