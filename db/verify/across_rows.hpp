// The best cell over the rows that a change to the winner's pieces leads to, for each set of the loser.
//
// The columns that differ only on the board's low points lie side by side, in a *run*. Every symmetry keeps
// those points among themselves, so a move takes each run to one run of the other row, and reorders all those
// with as many low pieces alike.
#pragma once

#include <map>

#include "db/verify/lanes.hpp"
#include "db/verify/row_columns.hpp"

namespace morris {

/// The runs of a row, each padded to whole vectors so that no two share one.
template <class Cell>
struct PaddedRuns {
  struct Start {
    Column high;
    std::uint32_t cell;
  };
  /// The runs with one number of low pieces.
  struct Alike {
    std::vector<Column> low_sets;
    std::vector<Start> starts;
  };

  PaddedRuns(const RowColumns& columns, int low_variables);

  /// The loser's number of pieces.
  int pieces;
  std::array<Alike, max_low_points + 1> by_low_pieces;
  /// For each vector, how many of its cells are columns.
  std::vector<std::uint8_t> filled;
};

/// A row that a move or a capture leads to.
template <class Cell>
struct ReachedRow {
  RowOf row;
  const RowColumns* columns = nullptr;
  std::span<const Cell> cells;
};

/// Follows the winner's moves, or the loser's captures, from one row at a time. For one thread.
template <class Cell>
class AcrossRows {
 public:
  /// Every symmetry must keep the first `low_points` among themselves.
  AcrossRows(const Index& index, int low_points) : index_(index), low_points_(low_points) {}

  /// For each column of the row that stands on `winner`: the least or the greatest of the `reached` cells in
  /// which the loser stands the same, and where there is none, `unmarked` or 0. A row does not count where
  /// the loser stands in the way of the move there. The result lasts until the next call.
  std::span<const Cell> best(Toward toward, Bitboard winner, const PaddedRuns<Cell>& runs,
                             std::span<const ReachedRow<Cell>> reached);

 private:
  /// All that decides which run goes where: the high points of both rows, their numbers of variables, the
  /// symmetry and the loser's number of pieces.
  using HighMove = std::array<int, 6>;
  /// Where in `windows_` the windows for each number of low pieces begin, and then where the last of them
  /// end.
  using Bounds = std::array<std::size_t, max_low_points + 2>;

  struct Move {
    const ReachedRow<Cell>& reached;
    /// The variable on which the winner arrives.
    Column arrival;
    /// Where each set of the low variables lies in the other row.
    const std::uint32_t* low_images;
  };

  const Bounds& pair_runs(Bitboard winner, const PaddedRuns<Cell>& runs, const Move& move);
  void improve_alike(Toward toward, std::span<const Column> low_sets, std::span<const Window> windows,
                     const Move& move);
  std::span<const Cell> drop_padding(const PaddedRuns<Cell>& runs);

  const Index& index_;
  int low_points_;
  const LaneLoops<Cell>& loops_ = lane_loops<Cell>();
  /// What is not yet fetched of the row that comes next.
  std::span<const Cell> ahead_;
  ColumnMap map_;
  ColumnMap low_map_;
  std::vector<Cell> best_;
  /// Rows that follow each other mostly have the same high points, and so pair their runs the same.
  std::map<HighMove, Bounds> paired_;
  std::vector<Window> windows_;
};

}  // namespace morris
