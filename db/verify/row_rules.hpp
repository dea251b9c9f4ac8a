// Derives a whole row of a table from the rows of its children. The rules of perfect play read:
//
//   a win's cell   = 1 + the least cell of the losses that its moves lead to
//   a loss's cell  = the greatest cell of the wins that its moves lead to
//
// No cell is above `unmarked`. So the winner passes over an unmarked loss, and one unmarked win saves the
// loser. entry_check.hpp says the same of one position, and tests hold the two equal.
#pragma once

#include "db/verify/across_rows.hpp"
#include "db/verify/flat_table.hpp"
#include "db/verify/within_row.hpp"

namespace morris {

/// What one thread needs while it derives rows.
template <class Cell>
struct RowScratch {
  RowScratch(const Board& board, const Index& index) : across(index, board.low_points()) {}

  std::vector<ReachedRow<Cell>> reached;
  AcrossRows<Cell> across;
  std::vector<Cell> greatest_win;
  /// The mills on which the winner does not stand.
  std::vector<Column> open_mills;
  /// By the number of mills, less one: the columns in which the piece that has just arrived stands in so
  /// many.
  std::array<ColumnBits, 2> closing;
  /// By the number of pieces, less one: the cells after the loser's best capture. Empty until they are
  /// needed.
  std::array<std::vector<Cell>, 2> captured;
  /// The cells after the loser's moves to one point.
  std::vector<Cell> arrived;
};

/// Safe to share between threads.
template <class Cell>
class RowRules {
 public:
  /// `drawn` is the cell of a game that the rules end as a draw.
  RowRules(const Definition& game, const Index& index, const TableId& table, Children<Cell> children,
           Cell drawn);
  RowRules(const RowRules&) = delete;
  RowRules& operator=(const RowRules&) = delete;

  void derive(std::uint32_t row, RowScratch<Cell>& scratch, Cell* out) const;

 private:
  void derive_wins(Bitboard winner, RowScratch<Cell>& scratch, Cell* out) const;
  void derive_losses(std::uint32_t row, Bitboard winner, RowScratch<Cell>& scratch, Cell* out) const;
  void follow_loser(std::uint32_t row, Bitboard winner, bool places, RowScratch<Cell>& scratch) const;
  const Cell* after_arriving(Bitboard winner, bool places, int to, const Cell* quiet,
                             RowScratch<Cell>& scratch) const;
  const Cell* after_capturing(Bitboard winner, MoveKind kind, RowScratch<Cell>& scratch) const;
  [[nodiscard]] const PaddedRuns<Cell>& runs_of(Bitboard winner, bool places) const;
  void value_finished_games(Bitboard winner, Cell* out) const;

  const Definition& game_;
  const Index& index_;
  TableId table_;
  Children<Cell> children_;
  Cell drawn_;
  int variables_;
  std::vector<MoveKind> kinds_;
  RowColumns columns_;
  /// The columns of each child, by `MoveKind::number`.
  std::vector<RowColumns> child_columns_;
  /// The runs of a row, by whether the loser has just placed, and by the number of low points left free.
  std::map<std::pair<bool, int>, PaddedRuns<Cell>> runs_;
  /// For a table of losses: the loser's quiet moves, and the cells of a child's row that has no mark.
  WithinRow<Cell> placing_;
  WithinRow<Cell> sliding_;
  std::vector<Cell> no_wins_;
};

}  // namespace morris
