#include "db/verify/rank_proof.hpp"

#include <mutex>

namespace morris {
namespace {

constexpr int won_byte = 0;
constexpr int lost_byte = 0xFF;

/// The low byte just after a capture, to which the move that makes it adds one. It is never 0, and so no cell
/// is one that `RowRules` takes for a side without a move.
constexpr int after_capture = 1;
constexpr int no_distance = after_capture + 1;

template <class Cell>
constexpr bool has_distance = sizeof(Cell) == 2;

/// A cell of one byte has the rank's byte less this, in seven bits, where 1 is a win and 126 a loss.
constexpr int byte_offset = 64;

/// The cell of a draw. A byte that is no rank stays apart from a win and from a loss.
template <class Cell>
constexpr Cell drawn_cell(std::uint8_t byte, std::uint8_t distance = 0) {
  if constexpr (has_distance<Cell>) {
    // A distance that is too great must not spill into the rank.
    return static_cast<Cell>(byte << 8 |
                             (no_distance + std::min<std::uint8_t>(distance, max_rank_distance + 1)));
  } else {
    return static_cast<Cell>(
        2 * (std::clamp<std::uint8_t>(byte, byte_offset + 2, byte_offset + 125) - byte_offset));
  }
}

template <class Cell>
constexpr Cell won_cell = has_distance<Cell> ? drawn_cell<Cell>(won_byte) : 2 * 1;
template <class Cell>
constexpr Cell lost_cell = has_distance<Cell> ? drawn_cell<Cell>(lost_byte) : 2 * 126;

template <class Cell>
constexpr std::uint8_t byte_in(Cell cell) {
  return static_cast<std::uint8_t>(has_distance<Cell> ? cell >> 8 : cell / 2 + byte_offset);
}

}  // namespace

bool stores_ranks(const OpenTables& tables, const TableId& aligned) {
  const TableId draws = draws_of(aligned.subspace);
  return draws.aligned() == aligned && tables.at(aligned).stored(false) && tables.at(draws).stored(true);
}

template <class Cell>
Differences RankProof<Cell>::prove(const TableId& draws, const Advance& advance) {
  const TableId table = draws.aligned();
  Children<Cell> children = this->children_of(table);
  const MoveKind quiet_slide;
  const FlatTable<Cell> replies = children[quiet_slide.number()];

  const auto stored_as = [](Cell cell) {
    return std::pair(cell != won_cell<Cell> && cell != lost_cell<Cell>, byte_in(cell));
  };
  const Differences differences =
      this->check(draws, std::move(children), advance, 1, [&](const TableShape& shape, Worker& worker) {
        gather<Cell>(worker.derived, shape, 1, stored_as, worker.rows);
      });
  const TableId reply = quiet_slide.child_of(table);
  if (differences.count == 0 && has_distance<Cell> && replies.cells != nullptr &&
      !agrees_with_other_side(reply, replies)) {
    throw DamagedTable(files(draws_of(reply.subspace)).metric->name(),
                       "its ranks contradict those that the other side is proved to force");
  }
  return differences;
}

template <class Cell>
void RankProof<Cell>::read(const TableId& table, RowTile tile, Worker& worker) const {
  const TableShape& shape = files(table).blocking().shape;
  worker.stored.assign(std::size_t{tile.rows} * shape.columns + spare_cells, lost_cell<Cell>);
  read_rows(*files(table).values, nullptr, tile.first, tile.rows, worker.rows);
  this->spread(shape, worker, [](std::size_t) { return won_cell<Cell>; });

  const TableFiles& draws = files(draws_of(table.subspace));
  read_rows(*draws.values, draws.metric.get(), tile.first, tile.rows, worker.rows);
  const std::uint8_t* bytes = worker.rows.metric.data();
  if (has_empty_hands(table.subspace)) {
    this->spread(shape, worker,
                 [=](std::size_t n) { return drawn_cell<Cell>(bytes[2 * n], bytes[2 * n + 1]); });
  } else {
    this->spread(shape, worker, [=](std::size_t n) { return drawn_cell<Cell>(bytes[n]); });
  }
}

template <class Cell>
void RankProof<Cell>::tidy(const TableId& table, std::span<Cell> cells) const {
  if constexpr (has_distance<Cell>) {
    // Only a rank above the present endgame has a distance.
    const Cell own = rank_byte(endgames_.rank_of(table.winner_pieces(), table.loser_pieces()));
    for (Cell& cell : cells) {
      const Cell byte = cell >> 8;
      const Cell plain = (cell & 0xFF00) | no_distance;
      cell = byte != won_byte && byte < own ? std::max(cell, plain) : plain;
    }
  } else {
    for (Cell& cell : cells) cell = std::clamp<Cell>(cell & ~1, won_cell<Cell>, lost_cell<Cell>);
  }
}

template <class Cell>
void RankProof<Cell>::pass_move(const TableId& /*table*/, MoveKind kind, std::span<Cell> cells) const {
  if (kind.takes == 0 || !has_distance<Cell>) return;
  for (Cell& cell : cells) cell = (cell & 0xFF00) | after_capture;
}

template <class Cell>
Cell RankProof<Cell>::drawn() const {
  return drawn_cell<Cell>(rank_byte(0));
}

template <class Cell>
void RankProof<Cell>::count_row(const TableId& table, std::uint32_t row, const Cell* cells,
                                Histogram& histogram) const {
  // There are four sets of counters, since equal bytes in a row would wait for each other in a single set.
  std::array<std::array<std::uint32_t, 256>, 4> counts{};
  const std::size_t columns = files(table).blocking().shape.columns;
  for (std::size_t i = 0; i + 4 <= columns; i += 4) {
    for (std::size_t lane = 0; lane < 4; ++lane) ++counts[lane][byte_in(cells[i + lane])];
  }
  for (std::size_t i = columns / 4 * 4; i < columns; ++i) ++counts[0][byte_in(cells[i])];
  const std::uint64_t images =
      index().symmetry_count() / index().stabiliser(index().rows(table.winner_pieces())[row]).count();
  for (std::size_t byte = 0; byte < histogram.size(); ++byte) {
    for (const auto& lane : counts) histogram[byte] += images * lane[byte];
  }
}

// `derived` is exact wherever its side gains. The stored table of the same subspace has the other side's
// rows. Since that follows from its moves, it can grant more of those gains than there are, but never fewer.
// So equal numbers are the same positions.
template <class Cell>
bool RankProof<Cell>::agrees_with_other_side(const TableId& derived, const FlatTable<Cell>& cells) {
  const TableId stored = draws_of(derived.subspace).aligned();
  std::mutex mutex;
  std::array<std::int64_t, 256> surplus{};
  const auto add = [&](const TableId& table, std::uint32_t row, const Cell* row_cells) {
    Histogram histogram{};
    count_row(table, row, row_cells, histogram);
    const std::scoped_lock lock(mutex);
    for (int byte = won_byte; byte <= lost_byte; ++byte) {
      const auto positions = static_cast<std::int64_t>(histogram[byte]);
      if (table == derived) {
        surplus[byte] += positions;
      } else {
        const bool decided = byte == won_byte || byte == lost_byte;
        surplus[decided ? lost_byte - byte : rank_byte(-rank_in_byte(byte))] -= positions;
      }
    }
  };
  parallel_for(cells.has_marks.size(), [&](std::uint32_t row) { add(derived, row, cells.row(row)); });
  this->for_each_marked_row(
      stored, [&](std::uint32_t row, const Cell* row_cells, Worker&) { add(stored, row, row_cells); });
  return surplus == decltype(surplus){};
}

template class RankProof<std::uint8_t>;
template class RankProof<std::uint16_t>;

}  // namespace morris
