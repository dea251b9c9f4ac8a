// Derives a whole row of a table from the rows of its children. The rules of perfect play read:
//
//   a win's cell   = 1 + the least cell of the losses that its moves lead to
//   a loss's cell  = the greatest cell of the wins that its moves lead to
//
// No cell is above `unmarked`. So an unmarked loss is passed over, and a loss that has become unmarked needs
// no more of its moves. entry_check.hpp says the same of one position, and tests hold the two equal.
#pragma once

#include "db/verify/across_rows.hpp"
#include "db/verify/flat_table.hpp"
#include "db/verify/within_row.hpp"

namespace morris {

/// A move of the loser that closes a mill.
struct MillMove {
  std::uint32_t column = 0;
  /// Where the loser stands after it.
  Column moved{};
};

/// What one thread needs while it derives rows.
template <class Cell>
struct RowScratch {
  RowScratch(const Board& board, const Index& index) : across(index, board.low_points()) {}

  std::vector<ReachedRow<Cell>> reached;
  AcrossRows<Cell> across;
  std::vector<Cell> greatest_win;
  /// The mills on which the winner does not stand.
  std::vector<Column> open_mills;
  /// The columns in which the move in hand closes none of the open mills.
  ColumnBits quiet;
  /// The losses that no quiet move has made unmarked.
  ColumnBits undecided;
  ColumnMap map;
  /// The loser's moves that close a mill, by `MoveKind::number`.
  std::array<std::vector<MillMove>, 6> mill_moves;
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
  /// A move of the loser, in whichever columns it can be made.
  struct Arrival {
    /// The variables that the move empties and fills. `from` is empty for a placement.
    Column from;
    Column to;
    /// For each pair of variables with which the move makes a mill, the columns that have each of the two.
    std::vector<std::pair<const std::uint64_t*, const std::uint64_t*>> partners;
  };

  void derive_wins(Bitboard winner, RowScratch<Cell>& scratch, Cell* out) const;
  void derive_losses(std::uint32_t row, Bitboard winner, RowScratch<Cell>& scratch, Cell* out) const;
  template <class Visit>
  void for_each_arrival(Bitboard winner, std::span<const Column> mills, Visit&& visit) const;
  void follow_quiet_move(std::uint32_t row, const Arrival& arrival, RowScratch<Cell>& scratch) const;
  void list_mill_moves(const Arrival& arrival, RowScratch<Cell>& scratch) const;
  void follow_captures(Bitboard winner, MoveKind kind, RowScratch<Cell>& scratch, Cell* out) const;
  void value_finished_games(Bitboard winner, Cell* out) const;

  const Definition& game_;
  const Index& index_;
  TableId table_;
  Children<Cell> children_;
  Cell drawn_;
  int variables_;
  RowColumns columns_;
  /// The columns of each child, by `MoveKind::number`.
  std::vector<RowColumns> child_columns_;
  /// For a table of wins: the runs of a row, by the number of low points that it leaves free.
  std::map<int, PaddedRuns<Cell>> runs_;
  /// For a table of losses: the loser's quiet moves, and the cells of a child's row that has no mark.
  WithinRow<Cell> placing_;
  WithinRow<Cell> sliding_;
  std::vector<Cell> no_wins_;
};

}  // namespace morris
