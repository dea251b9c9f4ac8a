// The tables that a table is derived from, as the proof holds them in memory.
//
// A cell holds a measure, or `unmarked`, which is greater than any measure.
#pragma once

#include <algorithm>
#include <limits>

#include "db/verify/row_columns.hpp"
#include "solver/game/subspaces.hpp"
#include "solver/index/table.hpp"

namespace morris {

template <class Cell>
inline constexpr Cell unmarked = std::numeric_limits<Cell>::max();

/// The kinds of move, each of which leads to one table.
struct MoveKind {
  bool places = false;
  int takes = 0;

  [[nodiscard]] constexpr std::size_t number() const { return (places ? 3 : 0) + takes; }

  /// The table that such a move leads to. It need not be playable.
  [[nodiscard]] constexpr TableId child_of(const TableId& table) const {
    const Subspace& s = table.subspace;
    const int placed = places ? 1 : 0;
    return {{s.other - takes, s.mover + placed, s.other_hand, s.mover_hand - placed}, opposite(table.kind)};
  }
};

/// The kinds of move that the numbers of pieces allow.
inline std::vector<MoveKind> move_kinds(const Definition& game, const Subspace& subspace) {
  std::vector<MoveKind> kinds;
  if (subspace.mover + subspace.other == game.board.size()) return kinds;
  for (const bool places : {false, true}) {
    if (places ? subspace.mover_hand == 0
               : subspace.mover == 0 || !game.rules.may_move(subspace.mover_hand)) {
      continue;
    }
    const int placed = places ? 1 : 0;
    const int most = most_taken(game, places, subspace.mover + placed, subspace.mover_hand - placed);
    for (int takes = 0; takes <= std::min(most, subspace.other); ++takes) kinds.push_back({places, takes});
  }
  return kinds;
}

/// A table with a cell for each entry, and `spare_cells` more.
template <class Cell>
struct FlatTable {
  TableShape shape;
  Cell* cells = nullptr;
  /// By row: zero if the row has no mark, and its cells may then hold anything.
  std::vector<std::uint8_t> has_marks;

  [[nodiscard]] Cell* row(std::uint32_t number) const { return cells + std::size_t{number} * shape.columns; }
  [[nodiscard]] const Cell* marked_row(std::uint32_t number) const {
    return cells != nullptr && has_marks[number] != 0 ? row(number) : nullptr;
  }
};

/// A table's children, by `MoveKind::number`. For a table of wins, a kind that takes has the result of
/// `TakeRules`. For a table of losses, such a kind has no cells where the capture ends the game.
template <class Cell>
using Children = std::array<FlatTable<Cell>, 6>;

}  // namespace morris
