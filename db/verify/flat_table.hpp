// The tables that a table is derived from, as the proof holds them in memory.
//
// A cell holds a measure, or `unmarked`, which is greater than any measure.
#pragma once

#include <limits>
#include <span>

#include "db/verify/row_columns.hpp"
#include "solver/game/definition.hpp"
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
std::vector<MoveKind> move_kinds(const Definition& game, const Subspace& subspace);

/// Writes a bit for each cell, which is set unless it is `unmarked`.
template <class Cell>
void find_marks(std::span<const Cell> cells, std::uint64_t* marks);

/// A table with a cell for each entry, and a vector's worth more.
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
