// The winner's choice of what to take, made once for each row that a mill leads to.
#pragma once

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
  TakeRules(const Definition& game, const TableId& child, int takes);
  TakeRules(const TakeRules&) = delete;
  TakeRules& operator=(const TakeRules&) = delete;

  /// Gives each set of the loser, before the captures, the least of `losses` over the pieces that may go.
  void best_takes(Bitboard winner, const Cell* losses, TakeScratch<Cell>& scratch, Cell* out) const;
  /// Where a set of the loser has too few pieces that may be taken, gives it its cell of `fewer`, the result
  /// for taking a piece less.
  void take_fewer(Bitboard winner, const Cell* fewer, TakeScratch<Cell>& scratch, Cell* out) const;

 private:
  void find_takeable(Bitboard winner, const RowColumns& columns, TakeScratch<Cell>& scratch) const;

  const Definition& game_;
  int variables_;
  /// The loser's columns after all the captures, and then with each piece put back.
  std::vector<RowColumns> columns_;
  /// The change that one capture makes, from each of `columns_` but the first to the one before it.
  std::vector<WithinRow<Cell>> taking_;
};

}  // namespace morris
