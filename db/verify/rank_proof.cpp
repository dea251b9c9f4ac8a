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

constexpr std::uint16_t cell_of(int byte, int distance = 0) {
  return static_cast<std::uint16_t>(byte << 8 | (no_distance + distance));
}

}  // namespace

bool stores_ranks(const OpenTables& tables, const TableId& aligned) {
  const TableId draws = draws_of(aligned.subspace);
  return draws.aligned() == aligned && tables.at(aligned).stored(false) && tables.at(draws).stored(true);
}

Differences RankProof::prove(const TableId& draws, const Advance& advance) {
  const TableId table = draws.aligned();
  Children<Cell> children = children_of(table);
  const MoveKind quiet_slide;
  const FlatTable<Cell> replies = children[quiet_slide.number()];

  const auto stored_as = [](Cell cell) {
    const auto byte = static_cast<std::uint8_t>(cell >> 8);
    return std::pair(byte != won_byte && byte != lost_byte, byte);
  };
  const Differences differences =
      check(draws, std::move(children), advance, 1, [&](const TableShape& shape, Worker& worker) {
        gather<Cell>(worker.derived, shape, 1, stored_as, worker.rows);
      });
  const TableId reply = quiet_slide.child_of(table);
  if (differences.count == 0 && has_empty_hands(table.subspace) && replies.cells != nullptr &&
      !agrees_with_other_side(reply, replies)) {
    throw DamagedTable(files(draws_of(reply.subspace)).metric->name(),
                       "its ranks contradict those that the other side is proved to force");
  }
  return differences;
}

void RankProof::read(const TableId& table, std::uint32_t batch, Worker& worker) const {
  const Blocking& blocking = files(table).blocking();
  const TableShape& shape = blocking.shape;
  const std::uint32_t rows = blocking.rows_in(batch);
  const auto for_each_row = [&](const auto& visit) {
    for (std::size_t row = 0; row < rows; ++row) {
      visit(std::span(worker.rows.bits).subspan(row * shape.row_words(), shape.row_words()),
            &worker.stored[row * shape.columns]);
    }
  };
  worker.stored.assign(std::size_t{rows} * shape.columns, cell_of(lost_byte));
  read_batch(*files(table).values, nullptr, batch, worker.rows);
  for_each_row(
      [](auto bits, Cell* cells) { spread(bits, [](std::size_t) { return cell_of(won_byte); }, cells); });

  const TableFiles& draws = files(draws_of(table.subspace));
  read_rows(*draws.values, draws.metric.get(), batch * blocking.batch_rows, rows, worker.rows);
  const std::uint8_t* bytes = worker.rows.metric.data();
  // A distance that is too great must not spill into the rank.
  const auto with_distance = [&](std::size_t n) {
    return cell_of(bytes[2 * n], std::min<int>(bytes[2 * n + 1], max_rank_distance + 1));
  };
  for_each_row([&](auto bits, Cell* cells) {
    bytes += has_empty_hands(table.subspace)
                 ? 2 * spread(bits, with_distance, cells)
                 : spread(bits, [&](std::size_t n) { return cell_of(bytes[n]); }, cells);
  });
}

// Only a rank above the present endgame has a distance.
void RankProof::tidy(const TableId& table, std::span<Cell> cells) const {
  const int own = has_empty_hands(table.subspace)
                      ? rank_byte(endgames_.rank_of(table.winner_pieces(), table.loser_pieces()))
                      : won_byte;
  for (Cell& cell : cells) {
    const int byte = cell >> 8;
    cell = byte != won_byte && byte < own ? std::max(cell, cell_of(byte)) : cell_of(byte);
  }
}

void RankProof::pass_move(const TableId& /*table*/, MoveKind kind, std::span<Cell> cells) const {
  if (kind.takes == 0) return;
  for (Cell& cell : cells) cell = (cell & 0xFF00) | after_capture;
}

RankProof::Cell RankProof::drawn() const { return cell_of(rank_byte(0)); }

void RankProof::count_row(const TableId& table, std::uint32_t row, const Cell* cells,
                          Histogram& histogram) const {
  // There are four sets of counters, since equal bytes in a row would wait for each other in a single set.
  std::array<std::array<std::uint32_t, 256>, 4> counts{};
  for (std::size_t i = 0, end = files(table).blocking().shape.columns; i < end; ++i)
    ++counts[i % 4][cells[i] >> 8];
  const std::uint64_t images =
      index().symmetry_count() / index().stabiliser(index().rows(table.winner_pieces())[row]).count();
  for (std::size_t byte = 0; byte < histogram.size(); ++byte) {
    for (const auto& lane : counts) histogram[byte] += images * lane[byte];
  }
}

// `derived` is exact wherever its side gains. The stored table of the same subspace has the other side's
// rows. Since that follows from its moves, it can grant more of those gains than there are, but never fewer.
// So equal numbers are the same positions.
bool RankProof::agrees_with_other_side(const TableId& derived, const FlatTable<Cell>& cells) {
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
  for_each_marked_row(
      stored, [&](std::uint32_t row, const Cell* row_cells, Worker&) { add(stored, row, row_cells); });
  return surplus == decltype(surplus){};
}

}  // namespace morris
