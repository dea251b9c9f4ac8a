// Holds the moves that are made for a whole row to the same moves made for each position.
#include <gtest/gtest.h>

#include "db/verify/across_rows.hpp"
#include "db/verify/flat_table.hpp"
#include "db/verify/within_row.hpp"
#include "morris/game.hpp"
#include "tests/support/lane_trial.hpp"

namespace morris::test {
namespace {

template <class Cell>
class RowMoves : public testing::Test {
 protected:
  std::vector<Cell> random_row(const RowColumns& columns) {
    std::vector<Cell> cells(columns.count() + vector_cells<Cell>);
    std::ranges::generate(cells, [&] { return static_cast<Cell>(random_()); });
    return cells;
  }

  Bitboard random_point(Bitboard among) {
    return deposit_bits(bit(static_cast<int>(random_() % count(among))), among);
  }

  /// Three random moves of the winner, from a row with so many of its pieces on the middle ring.
  void check_winner_moves(AcrossRows<Cell>& across, int low_points, int on_ring, int loser_pieces) {
    Bitboard winner = 0;
    while (count(winner) < on_ring) winner |= random_point(0xFF);
    while (count(winner) < 9) winner |= random_point(board_.all() & ~0xFFU);
    const RowColumns columns(15, loser_pieces);
    const RowColumns after_placing(14, loser_pieces);
    std::vector<Cell> expected(columns.count(), unmarked<Cell>);
    std::array<std::vector<Cell>, 3> losses;
    std::vector<ReachedRow<Cell>> reached;
    for (std::vector<Cell>& cells : losses) {
      const bool places = random_() % 2 == 0;
      const Bitboard to = random_point(board_.all() & ~winner);
      const RowOf row = index_.row_of(winner ^ to ^ (places ? 0 : random_point(winner)));
      const RowColumns& next = places ? after_placing : columns;
      cells = random_row(next);
      reached.push_back({row, &next, std::span(cells).first(next.count())});
      for (std::size_t column = 0; column < columns.count(); ++column) {
        const Bitboard loser = to_points_around(columns.sets()[column], winner);
        if ((loser & to) == 0)
          expected[column] = std::min(expected[column], cells[index_.column_of(row, loser)]);
      }
    }
    const PaddedRuns<Cell> runs(columns, count(first_points(low_points) & ~winner));
    const std::span<const Cell> found = across.best(Toward::least, winner, runs, reached);
    ASSERT_EQ(std::vector(found.begin(), found.end()), expected) << winner << " against " << loser_pieces;
  }

  /// Two random captures by the loser.
  void check_captures(AcrossRows<Cell>& across, int loser_pieces) {
    Bitboard winner = 0;
    while (count(winner) < 11) winner |= random_point(board_.all() & ~winner);
    const RowColumns columns(13, loser_pieces);
    const RowColumns next(14, loser_pieces);
    std::vector<Cell> expected(columns.count(), 0);
    const std::array wins = {random_row(next), random_row(next)};
    std::vector<ReachedRow<Cell>> reached;
    for (const std::vector<Cell>& cells : wins) {
      const RowOf row = index_.row_of(winner ^ random_point(winner));
      reached.push_back({row, &next, std::span(cells).first(next.count())});
      for (std::size_t column = 0; column < columns.count(); ++column) {
        const Bitboard loser = to_points_around(columns.sets()[column], winner);
        expected[column] = std::max(expected[column], cells[index_.column_of(row, loser)]);
      }
    }
    const PaddedRuns<Cell> runs(columns, count(first_points(board_.low_points()) & ~winner));
    const std::span<const Cell> found = across.best(Toward::greatest, winner, runs, reached);
    ASSERT_EQ(std::vector(found.begin(), found.end()), expected) << winner << " against " << loser_pieces;
  }

  std::mt19937 random_{14};
  Game game_ = Game::built_in("nine-mens-morris");
  const Board& board_ = game_.definition().board;
  Index index_{board_};
};

using CellTypes = testing::Types<std::uint8_t, std::uint16_t>;
TYPED_TEST_SUITE(RowMoves, CellTypes, );

TYPED_TEST(RowMoves, ShufflesAgreeWithPlainLoops) {
  for (unsigned seed = 0; seed < 30; ++seed)
    ASSERT_EQ(try_lane_loops(lane_loops<TypeParam>(), seed),
              try_lane_loops(plain_lane_loops<TypeParam>(), seed));
}

TYPED_TEST(RowMoves, ChangesWithinARowReachTheColumnThatTheyMake) {
  constexpr int variables = 12;
  for (int trial = 0; trial < 60; ++trial) {
    const int size = 1 + trial % (variables - 1);
    const Column lost(trial % 3 == 0 ? 0 : this->random_point(first_points(variables)));
    const Column gained(trial % 3 == 1 ? 0 : this->random_point(first_points(variables) & ~lost.bits()));
    const RowColumns before(variables, size);
    const RowColumns after(variables, size - lost.count() + gained.count());
    const std::vector<TypeParam> source = this->random_row(after);
    std::vector<TypeParam> found = this->random_row(before);
    std::vector<TypeParam> expected = found;
    for (std::size_t column = 0; const Column set : before.sets()) {
      if (set.has_all(lost) && !set.meets(gained))
        expected[column] = std::max(expected[column], source[column_number(set ^ lost ^ gained)]);
      ++column;
    }
    lane_loops<TypeParam>().raise(WithinRow<TypeParam>(before, after).change(lost, gained), source.data(),
                                  found.data());
    ASSERT_EQ(found, expected) << "trial " << trial;
  }
}

TYPED_TEST(RowMoves, CapturesAcrossRowsReachTheLosersOwnColumn) {
  AcrossRows<TypeParam> across(this->index_, this->board_.low_points());
  for (int trial = 0; trial < 56; ++trial) this->check_captures(across, trial % 14);
}

// With one piece off the ring the same high points soon come again, as they do from row to row of a table.
TYPED_TEST(RowMoves, MovesAcrossRowsReachTheLosersOwnColumn) {
  for (const int low_points : {this->board_.low_points(), 0}) {
    AcrossRows<TypeParam> across(this->index_, low_points);
    for (int on_ring = 0; on_ring <= 8; ++on_ring) {
      for (const int loser_pieces : {0, 1, 4, 14})
        this->check_winner_moves(across, low_points, on_ring, loser_pieces);
    }
    for (int trial = 0; trial < 60; ++trial) this->check_winner_moves(across, low_points, 8, 1 + trial % 2);
  }
}

}  // namespace
}  // namespace morris::test
