// The winner's choice of what to take, made once for each row that a mill leads to.
#pragma once

#include <algorithm>

#include "db/verify/flat_table.hpp"
#include "db/verify/within_row.hpp"

namespace morris {

/// What one thread needs while it chooses captures.
template <class Cell>
struct TakeScratch {
  /// For each variable, the columns in which a piece there may be taken.
  std::array<ColumnBits, max_points> takeable;
  /// The cells after a piece is taken, and the best of those before.
  std::vector<Cell> after;
  std::vector<Cell> before;
};

/// Safe to share between threads.
template <class Cell>
class TakeRules {
 public:
  /// `child` is the table of losses that follows the capture of so many pieces.
  TakeRules(const Definition& game, const TableId& child, int takes)
      : game_(game), variables_(game.board.size() - child.winner_pieces()) {
    for (int left = 0; left <= takes; ++left) columns_.emplace_back(variables_, child.loser_pieces() + left);
    for (int left = 1; left <= takes; ++left) taking_.emplace_back(columns_[left], columns_[left - 1]);
  }

  TakeRules(const TakeRules&) = delete;
  TakeRules& operator=(const TakeRules&) = delete;

  /// Gives each set of the loser, before the captures, the least of `losses` over the pieces that may go.
  void best_takes(Bitboard winner, const Cell* losses, TakeScratch<Cell>& scratch, Cell* out) const {
    scratch.before.resize(columns_.front().count() + vector_cells<Cell>);
    std::copy_n(losses, columns_.front().count(), scratch.before.begin());
    for (std::size_t left = 1; left < columns_.size(); ++left) {
      std::swap(scratch.before, scratch.after);
      scratch.before.assign(columns_[left].count() + vector_cells<Cell>, unmarked<Cell>);
      find_takeable(winner, columns_[left], scratch);
      for (int variable = 0; variable < variables_; ++variable) {
        lane_loops<Cell>().lower(taking_[left - 1].change(Column::of(variable), {}),
                                 scratch.takeable[variable].data(), scratch.after.data(),
                                 scratch.before.data());
      }
    }
    std::copy_n(scratch.before.begin(), columns_.back().count(), out);
  }

  /// Where a set of the loser has too few pieces that may be taken, gives it its cell of `fewer`, the result
  /// for taking a piece less. Under "take-any" a set of enough pieces always has enough to take.
  void take_fewer(Bitboard winner, const Cell* fewer, TakeScratch<Cell>& scratch, Cell* out) const {
    if (game_.rules.all_in_mills == AllInMills::take_any) return;
    const RowColumns& columns = columns_.back();
    find_takeable(winner, columns, scratch);
    for (std::size_t word = 0; word < columns.words(); ++word) {
      Tallies loose;
      for (int variable = 0; variable < variables_; ++variable) loose.add(scratch.takeable[variable][word]);
      const std::uint64_t enough = columns_.size() == 2 ? loose.once : loose.twice;
      for_each_bit(word, columns.all()[word] & ~enough,
                   [&](std::size_t column) { out[column] = fewer[column]; });
    }
  }

 private:
  void find_takeable(Bitboard winner, const RowColumns& columns, TakeScratch<Cell>& scratch) const {
    auto& takeable = scratch.takeable;
    for (int variable = 0; variable < variables_; ++variable) takeable[variable] = columns.having(variable);
    if (game_.rules.take_from_mills) return;

    for (const Bitboard points : game_.board.mills()) {
      if ((points & winner) != 0) continue;
      const Column mill = to_column(points, winner);
      for (std::size_t word = 0; word < columns.words(); ++word) {
        const std::uint64_t closed = columns.having_all(mill, word);
        for (const int variable : mill) takeable[variable][word] &= ~closed;
      }
    }
    if (game_.rules.all_in_mills != AllInMills::take_any) return;
    for (std::size_t word = 0; word < columns.words(); ++word) {
      std::uint64_t any = 0;
      for (int variable = 0; variable < variables_; ++variable) any |= takeable[variable][word];
      for (int variable = 0; variable < variables_; ++variable)
        takeable[variable][word] |= columns.having(variable)[word] & ~any;
    }
  }

  const Definition& game_;
  int variables_;
  /// The loser's columns after all the captures, and then with each piece put back.
  std::vector<RowColumns> columns_;
  /// The change that one capture makes, from each of `columns_` but the first to the one before it.
  std::vector<WithinRow<Cell>> taking_;
};

}  // namespace morris
