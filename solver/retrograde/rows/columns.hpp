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
  /// Every column, ascending.
  [[nodiscard]] std::span<const Column> all() const { return all_; }

  /// The columns that hold all of `ones` and none of `zeros`, a bit each.
  [[nodiscard]] std::vector<Word> mask(Column ones, Column zeros) const;

  /// The runs of a row with so many low variables. Each has its set of high variables for `from`, and its
  /// number of low pieces for `places`.
  [[nodiscard]] std::span<const Run> runs(int low_variables) const { return runs_[low_variables]; }
  /// In a row with so many low variables, the first column with each set of high ones.
  [[nodiscard]] const std::uint32_t* run_starts(int low_variables) const {
    return run_starts_[low_variables].data();
  }

 private:
  int size_;
  std::uint32_t count_;
  /// For each variable, the columns that hold it, a bit each.
  std::vector<std::vector<Word>> holding_;
  std::vector<Column> all_;
  std::array<std::vector<Run>, max_low_points + 1> runs_;
  std::array<std::vector<std::uint32_t>, max_low_points + 1> run_starts_;
};

}  // namespace morris
