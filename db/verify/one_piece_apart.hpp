// The best of the cells whose columns have one piece more, or one fewer, for a whole row at once.
//
// In ascending order, the columns that lack the top variable come first, and then those that have it. Each
// part is a row of one variable fewer, and the top piece leads from a column of one part to the same place in
// the other.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace morris {

template <class Cell>
class OnePieceApart {
 public:
  explicit OnePieceApart(int variables);

  /// For each column of `size`: the least of `smaller` without one of its pieces, or `unmarked`.
  void least_without(int size, const Cell* smaller, Cell* out) const {
    least_without(variables_, size, smaller, out);
  }
  /// For each column of `size`: the greatest of `larger` with one more, or 0.
  void greatest_with(int size, const Cell* larger, Cell* out) const {
    greatest_with(variables_, size, larger, out);
  }

 private:
  /// Rows of so few variables are not split, but looked up.
  static constexpr int most_low_variables = 8;
  /// By size: for each column in turn, the columns that differ from it by a piece.
  using Lists = std::array<std::vector<std::uint8_t>, most_low_variables + 1>;

  void least_without(int variables, int size, const Cell* __restrict smaller, Cell* __restrict out) const;
  void greatest_with(int variables, int size, const Cell* __restrict larger, Cell* __restrict out) const;

  int variables_;
  int low_variables_;
  Lists without_;
  Lists with_;
};

extern template class OnePieceApart<std::uint8_t>;
extern template class OnePieceApart<std::uint16_t>;

}  // namespace morris
