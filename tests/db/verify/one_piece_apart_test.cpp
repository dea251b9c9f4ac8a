#include "db/verify/one_piece_apart.hpp"

#include <gtest/gtest.h>

#include <random>

#include "db/verify/flat_table.hpp"

namespace morris {
namespace {

using Cells = std::vector<std::uint8_t>;

TEST(OnePieceApart, EqualsALookAtEachPiece) {
  std::mt19937 random(1);
  const auto random_row = [&](int variables, int size) {
    Cells cells(binomial(variables, size));
    std::ranges::generate(cells, [&] { return static_cast<std::uint8_t>(random()); });
    return cells;
  };
  for (int variables = 0; variables <= 12; ++variables) {
    const OnePieceApart<std::uint8_t> apart(variables);
    for (int size = 0; size <= variables; ++size) {
      const Cells smaller = random_row(variables, size - 1);
      const Cells larger = random_row(variables, size + 1);
      Cells least;
      Cells greatest;
      for_each_column(variables, size, [&](Column column) {
        least.push_back(unmarked<std::uint8_t>);
        greatest.push_back(0);
        for (const int variable : Column::below(variables)) {
          const std::uint32_t other = column_number(column ^ Column::of(variable));
          if (column.has(variable)) least.back() = std::min(least.back(), smaller[other]);
          if (!column.has(variable)) greatest.back() = std::max(greatest.back(), larger[other]);
        }
      });
      Cells found = random_row(variables, size);
      apart.least_without(size, smaller.data(), found.data());
      ASSERT_EQ(found, least) << size << " of " << variables;
      apart.greatest_with(size, larger.data(), found.data());
      ASSERT_EQ(found, greatest) << size << " of " << variables;
    }
  }
}

}  // namespace
}  // namespace morris
