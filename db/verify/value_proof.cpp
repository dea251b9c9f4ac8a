#include "db/verify/value_proof.hpp"

#include "db/verify/recount.hpp"
#include "solver/game/moves.hpp"

namespace morris {

template <class Cell>
Differences ValueProof<Cell>::prove(const TableId& table, const Advance& advance) {
  const TableFiles& files = this->files(table);
  DerivedRecount recount(this->index(), table, reads_metric(table) ? 2 : 0);
  const Differences differences =
      this->check(table, this->children_of(table), advance, [&](std::uint32_t first_row, Worker& worker) {
        recount.add(first_row, std::span<const Cell>(worker.derived), worker.rows,
                    [](Cell cell) { return std::pair(cell != unmarked<Cell>, cell); });
      });
  if (!is_stored(table)) {
    recount.total().confirm(*files.values);
    if (reads_metric(table)) recount.total().confirm(*files.metric);
  }
  return differences;
}

template <class Cell>
void ValueProof<Cell>::read(const TableId& table, std::uint32_t batch, Worker& worker) const {
  const TableFiles& files = this->files(table);
  const TableShape& shape = files.blocking().shape;
  const std::size_t rows = files.blocking().rows_in(batch);
  const int width = reads_metric(table) ? files.metric->header().metric_bytes : 0;
  const bool limited = metric_ == Metric::distance;
  const int level = table.winner_moves() || limited ? 1 : 0;
  read_batch(*files.values, width != 0 ? files.metric.get() : nullptr, batch, worker.rows);
  worker.stored.assign(rows * shape.columns, unmarked<Cell>);
  worker.rows.metric.resize(worker.rows.metric.size() + vector_bytes);
  const std::uint8_t* metric = worker.rows.metric.data();
  for (std::size_t row = 0; row < rows; ++row) {
    const auto bits = std::span(worker.rows.bits).subspan(row * shape.row_words(), shape.row_words());
    Cell* cells = &worker.stored[row * shape.columns];
    if (width == 0) spread(bits, [=](std::size_t) { return level; }, cells);
    if (width == 0 && limited && !table.winner_moves())
      note_finished_games(table, batch * files.blocking().batch_rows + row, cells);
    if (width == 1) {
      // The last word may stand for fewer than 64 cells.
      const std::size_t whole = bits.size() - 1;
      metric += lane_loops<Cell>().spread(bits.first(whole), metric, cells);
      metric += spread(bits.last(1), [=](std::size_t mark) { return metric[mark]; }, cells + 64 * whole);
    }
    if (width == 2)
      metric += 2 * spread(bits, [=](std::size_t mark) { return metric_at(metric, mark, 2); }, cells);
  }
}

/// Where the loser can only place, its losses are at distance 1 unless it has no move.
template <class Cell>
void ValueProof<Cell>::note_finished_games(const TableId& table, std::uint32_t row, Cell* cells) const {
  const Definition& game = this->game();
  const Bitboard winner = this->index().rows(table.winner_pieces())[row];
  const Bitboard free = game.board.all() & ~winner;
  const bool has_row = game.rules.row_wins && game.board.in_mills(winner) != 0;
  if (!has_row && count(free) > table.loser_pieces() && takeable(game, winner) != 0) return;
  for_each_column(count(free), table.loser_pieces(), [&](Column column) {
    if (*cells != unmarked<Cell> && termination_of(game, table.sides(winner, to_points(column, free))))
      *cells = 0;
    ++cells;
  });
}

// The rules for depths add the winner's ply, but not the loser's.
template <class Cell>
void ValueProof<Cell>::pass_move(const TableId& table, MoveKind kind, std::span<Cell> cells) const {
  if (metric_ != Metric::distance) return;
  const Cell kept = kind.places || kind.takes > 0 ? 0 : unmarked<Cell>;
  const Cell added = table.winner_moves() ? 0 : 1;
  for (Cell& cell : cells) cell = cell == unmarked<Cell> ? cell : static_cast<Cell>((cell & kept) + added);
}

template <class Cell>
void ValueProof<Cell>::tidy(const TableId& table, std::span<Cell> cells) const {
  if (const int limit = this->game().rules.move_limit;
      metric_ == Metric::distance && limit < unmarked<Cell>) {
    for (Cell& cell : cells) cell = cell > static_cast<Cell>(limit) ? unmarked<Cell> : cell;
  }
  if (metric_ != Metric::none || table.winner_moves()) return;
  for (Cell& cell : cells) cell = cell == unmarked<Cell> ? cell : 0;
}

template class ValueProof<std::uint8_t>;
template class ValueProof<std::uint16_t>;

}  // namespace morris
