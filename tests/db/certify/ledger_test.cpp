#include "db/certify/ledger.hpp"

#include <gtest/gtest.h>

#include "tests/support/certificates.hpp"

namespace morris::test {
namespace {

TEST(RowImage, GivesTheLeastImageAndItsEntry) {
  const Game game = Game::built_in("nine-mens-morris");
  const Index index(game.definition().board);
  std::mt19937 random(1);
  const auto some_points = [&] {
    const Bitboard half = random() & first_points(24);
    return static_cast<Bitboard>(half & random());
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const Bitboard defender = some_points();
    if (count(defender) > 5) continue;
    const Sides sides{some_points() & ~defender, defender};
    const Sides least = least_image(game.definition(), sides);
    const RowImage image(index, defender);
    ASSERT_EQ(image.pieces, least.other);
    ASSERT_EQ(image.of(sides.mover), least.mover);
    ASSERT_EQ(image.entry(least.mover),
              (Entry{image.row, column_number(to_column(least.mover, least.other))}));
  }
}

}  // namespace
}  // namespace morris::test
