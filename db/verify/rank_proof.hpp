// Proves a table of draws, with their ranks and distances.
//
// A cell's high byte is the rank's, below which lies a win for the side with the rows and above which a loss.
// Its low byte counts the distance. The rules for depths then hold for these cells too. While placing there
// is no distance, and one byte has room for the rank above a single bit, which takes up what those rules add.
//
// With empty hands only the table in which that side has just moved is stored, so an entry is derived over
// two plies. The distances show that the side really reaches each endgame that it claims above the present
// one. What the other side reaches is shown by the table that has its rows, and a count shows that the two
// tables agree.
#pragma once

#include "db/verify/derivation.hpp"

namespace morris {

/// Whether the ranks with the rows of `aligned`, a table of wins or losses, can be read rather than derived.
bool stores_ranks(const OpenTables& tables, const TableId& aligned);

/// `Cell` has two bytes for a table with empty hands, and otherwise one.
template <class Cell>
class RankProof final : public Derivation<Cell> {
 public:
  RankProof(const Archive& archive, const OpenTables& tables, std::vector<Pages>& buffers,
            EndgameOrder endgames)
      : Derivation<Cell>(archive, tables, buffers), tables_(tables), endgames_(std::move(endgames)) {}

  /// Throws DamagedTable if the table that has the other side's rows contradicts it.
  Differences prove(const TableId& draws, const Advance& advance);

 private:
  using Worker = Derivation<Cell>::Worker;
  using Derivation<Cell>::files;
  using Derivation<Cell>::index;
  /// The number of positions with each high byte of a cell, without regard to symmetry.
  using Histogram = std::array<std::uint64_t, 256>;

  [[nodiscard]] bool is_stored(const TableId& table) const override { return stores_ranks(tables_, table); }
  void read(const TableId& table, RowTile tile, Worker& worker) const override;
  void tidy(const TableId& table, std::span<Cell> cells) const override;
  void pass_move(const TableId& table, MoveKind kind, std::span<Cell> cells) const override;
  [[nodiscard]] Cell drawn() const override;

  void count_row(const TableId& table, std::uint32_t row, const Cell* cells, Histogram& histogram) const;
  bool agrees_with_other_side(const TableId& derived, const FlatTable<Cell>& cells);

  const OpenTables& tables_;
  EndgameOrder endgames_;
};

}  // namespace morris
