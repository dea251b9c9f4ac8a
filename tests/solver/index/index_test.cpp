#include "solver/index/index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "solver/game/definition.hpp"
#include "tests/reference/plain_kernels.hpp"
#include "tests/support/games.hpp"

namespace morris::test {
namespace {

Bitboard least_image(const Board& board, Bitboard set) {
  Bitboard least = set;
  for (const Permutation& symmetry : board.symmetries()) least = std::min(least, permute(symmetry, set));
  return least;
}

TEST(Subsets, AreRankedInAscendingOrder) {
  for (const int size : {0, 1, 4, 21, 24}) {
    std::uint32_t rank = 0;
    for_each_subset(max_points, size, [&](Bitboard set) {
      ASSERT_EQ(rank_and_size(set), std::pair(rank, size));
      ASSERT_EQ(subset_at(size, rank++), set);
    });
    EXPECT_EQ(rank, binomial(max_points, size));
  }
}

TEST(Index, SqueezesLikeABitExtraction) {
  std::mt19937 random(1);
  for (int i = 0; i < 10'000; ++i) {
    const Bitboard taken = random() & first_points(max_points);
    const Bitboard set = random() & first_points(max_points) & ~taken;
    ASSERT_EQ(to_column(set, taken).bits(), plain::extract_bits(set, ~taken));
  }
}

TEST(Index, RowsAreTheLeastImagesAscending) {
  for (const Game& game : {Game::built_in("nine-mens-morris"), Game::built_in("six-mens-morris"),
                           Game::built_in("achi"), small_game()}) {
    const Board& board = game.definition().board;
    const Index index(board);
    for (int pieces = 0; pieces <= 4; ++pieces) {
      std::vector<Bitboard> expected;
      for_each_subset(board.size(), pieces, [&](Bitboard set) {
        if (least_image(board, set) == set) expected.push_back(set);
      });
      EXPECT_TRUE(std::ranges::equal(index.rows(pieces), expected)) << game.name() << " " << pieces;
      EXPECT_EQ(index.row_count(pieces), expected.size());
    }
  }
}

TEST(Index, RoundTripsUpToSymmetry) {
  const Game game = Game::built_in("morabaraba");
  const Board& board = game.definition().board;
  const Index index(board);
  std::mt19937 random(2);
  for (int i = 0; i < 20'000; ++i) {
    const int winners = static_cast<int>(random() % 13);
    const int losers = static_cast<int>(random() % 13);
    const Bitboard winner = subset_at(winners, random() % binomial(24, winners));
    const Bitboard loser = index.loser_at(winner, losers, random() % index.column_count(winners, losers));
    const Entry entry = index.entry_of(winner, loser);
    const Bitboard row = index.rows(winners)[entry.row];
    const Bitboard column = index.loser_at(row, losers, entry.column);
    ASSERT_TRUE(std::ranges::any_of(board.symmetries(), [&](const Permutation& symmetry) {
      return permute(symmetry, winner) == row && permute(symmetry, loser) == column;
    }));
    ASSERT_EQ(index.entry_of(row, column), entry);
  }
}

TEST(Index, GivesManyEntriesAsItGivesOne) {
  std::mt19937 random(3);
  for (const char* name : {"nine-mens-morris", "six-mens-morris", "nine-holes"}) {
    const Game game = Game::built_in(name);
    const Index index(game.definition().board);
    std::vector<Bitboard> winners(1001);
    std::vector<Bitboard> losers;
    std::vector<Entry> expected;
    for (Bitboard& winner : winners) {
      const int pieces = static_cast<int>(random() % (index.points() / 2 + 1));
      winner = subset_at(pieces, random() % binomial(index.points(), pieces));
      losers.push_back(random() & first_points(index.points()) & ~winner);
      expected.push_back(index.entry_of(winner, losers.back()));
    }
    std::vector<Entry> entries(winners.size());
    index.entries_of(winners, losers, entries);
    EXPECT_EQ(entries, expected) << name;
  }
}

}  // namespace
}  // namespace morris::test
