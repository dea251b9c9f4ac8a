#include "db/verify/one_piece_apart.hpp"

#include <algorithm>

#include "db/verify/flat_table.hpp"

namespace morris {
namespace {

/// Folds so many listed cells into each of `out`. A count that the compiler knows unrolls the loop.
template <int most, class Cell, class Better>
void fold_listed(int listed, const std::uint8_t* list, const Cell* cells, std::span<Cell> out, Cell worst,
                 Better better) {
  if constexpr (most > 0) {
    if (listed < most) return fold_listed<most - 1>(listed, list, cells, out, worst, better);
  }
  for (Cell& result : out) {
    unsigned best = worst;
    for (int i = 0; i < most; ++i) best = better(best, unsigned{cells[*list++]});
    result = static_cast<Cell>(best);
  }
}

}  // namespace

template <class Cell>
OnePieceApart<Cell>::OnePieceApart(int variables)
    : variables_(variables), low_variables_(std::min(variables, most_low_variables)) {
  for (int size = 0; size <= low_variables_; ++size) {
    for_each_column(low_variables_, size, [&](Column column) {
      for (const int variable : Column::below(low_variables_)) {
        (column.has(variable) ? without_ : with_)[size].push_back(
            static_cast<std::uint8_t>(column_number(column ^ Column::of(variable))));
      }
    });
  }
}

template <class Cell>
void OnePieceApart<Cell>::least_without(int variables, int size, const Cell* __restrict smaller,
                                        Cell* __restrict out) const {
  if (size < 0 || size > variables) return;
  if (variables == low_variables_ || size == 0) {
    return fold_listed<most_low_variables>(size, without_[size].data(), smaller,
                                           std::span(out, binomial(variables, size)), unmarked<Cell>,
                                           std::ranges::min);
  }
  const std::size_t with_top = binomial(variables - 1, size - 1);
  Cell* const upper = out + binomial(variables - 1, size);
  least_without(variables - 1, size, smaller, out);
  least_without(variables - 1, size - 1, smaller + with_top, upper);
  for (std::size_t i = 0; i < with_top; ++i) upper[i] = std::min(upper[i], smaller[i]);
}

template <class Cell>
void OnePieceApart<Cell>::greatest_with(int variables, int size, const Cell* __restrict larger,
                                        Cell* __restrict out) const {
  if (size < 0 || size > variables) return;
  if (variables == low_variables_) {
    return fold_listed<most_low_variables>(variables - size, with_[size].data(), larger,
                                           std::span(out, binomial(variables, size)), Cell{0},
                                           std::ranges::max);
  }
  const std::size_t without_top = binomial(variables - 1, size);
  const Cell* const upper = larger + binomial(variables - 1, size + 1);
  greatest_with(variables - 1, size, larger, out);
  greatest_with(variables - 1, size - 1, upper, out + without_top);
  for (std::size_t i = 0; i < without_top; ++i) out[i] = std::max(out[i], upper[i]);
}

template class OnePieceApart<std::uint8_t>;
template class OnePieceApart<std::uint16_t>;

}  // namespace morris
