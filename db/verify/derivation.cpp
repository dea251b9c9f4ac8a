#include "db/verify/derivation.hpp"

#include <mutex>
#include <utility>

#include "db/verify/recount.hpp"

namespace morris {
namespace {

template <class Cell>
Differences compare_cells(const std::vector<Cell>& stored, const std::vector<Cell>& derived,
                          std::uint32_t first_row, std::size_t columns) {
  Differences found;
  if (std::equal(derived.begin(), derived.end(), stored.begin())) return found;
  for (std::size_t i = 0; i < derived.size(); ++i) {
    if (stored[i] == derived[i] || found.count++ != 0) continue;
    found.first = {first_row + static_cast<std::uint32_t>(i / columns),
                   static_cast<std::uint32_t>(i % columns)};
  }
  return found;
}

/// A task has several tiles, since neighbouring rows share most of what their moves need.
template <class Visit>
void for_each_row_tile(const Blocking& blocking, const Visit& visit) {
  const std::uint32_t rows = blocking.shape.rows;
  const std::uint32_t tile = blocking.tile_rows();
  const std::uint32_t task = std::max(tile, std::bit_floor(std::min(rows / 256, 256U)));
  parallel_for((rows + task - 1) / task, [&](std::uint32_t number) {
    for (std::uint32_t first = number * task; first < std::min(rows, (number + 1) * task); first += tile)
      visit(RowTile{first, std::min(tile, rows - first)});
  });
}

}  // namespace

TableShape flat_shape(const Index& index, const TableId& table, MoveKind kind) {
  TableId child = kind.child_of(table);
  if (table.winner_moves()) child.subspace.mover += kind.takes;
  return shape_of(index, child);
}

std::uint64_t flat_bytes(const TableShape& shape, std::size_t cell_bytes) {
  return cell_bytes * (shape.entries() + spare_cells);
}

template <class Cell>
Differences Derivation<Cell>::check(const TableId& proved, Children<Cell> children, const Advance& advance,
                                    int metric_bytes,
                                    const std::function<void(const TableShape&, Worker&)>& gather_rows) {
  const TableId table = proved.aligned();
  const Blocking& blocking = files(table).blocking();
  const RowRules<Cell> rules(game_, index_, table, std::move(children), drawn());
  std::mutex mutex;
  Differences differences;
  Recount total;
  for_each_row_tile(blocking, [&](RowTile tile) {
    Worker& worker = workers_.mine();
    derive(table, rules, tile, worker);
    if (is_stored(table)) {
      read(table, tile, worker);
      const Differences found =
          compare_cells(worker.stored, worker.derived, tile.first, blocking.shape.columns);
      const std::scoped_lock lock(mutex);
      differences.add(found);
    } else {
      gather_rows(blocking.shape, worker);
      Recount part;
      part.add(index_, proved, tile.first, worker.rows, metric_bytes);
      const std::scoped_lock lock(mutex);
      total.add(part);
    }
    advance(worker.derived.size());
  });
  if (!is_stored(table))
    total.confirm(*files(proved).values, metric_bytes != 0 ? files(proved).metric.get() : nullptr);
  return differences;
}

template <class Cell>
FlatTable<Cell> Derivation<Cell>::take_buffer(const TableShape& shape) {
  if (buffers_taken_ == buffers_.size()) buffers_.emplace_back();
  Pages& buffer = buffers_[buffers_taken_++];
  buffer.reserve_huge(flat_bytes(shape, sizeof(Cell)));
  return {shape, reinterpret_cast<Cell*>(buffer.bytes().data()), std::vector<std::uint8_t>(shape.rows)};
}

template <class Cell>
Children<Cell> Derivation<Cell>::children_of(const TableId& table) {
  Children<Cell> children;
  for (const MoveKind kind : move_kinds(game_, table.subspace)) {
    const TableId child = kind.child_of(table);
    if (!table.winner_moves() && !is_playable(game_, child.subspace)) continue;
    const TableShape shape = flat_shape(index_, table, kind);
    FlatTable<Cell>& flat = children[kind.number()];
    flat = take_buffer(shape);
    if (table.winner_moves() && kind.takes > 0) {
      load_takes(table, kind, children);
      continue;
    }
    for_each_marked_row(child, [&](std::uint32_t row, Cell* cells, Worker&) {
      pass_move(table, kind, {cells, shape.columns});
      std::copy_n(cells, shape.columns, flat.row(row));
      flat.has_marks[row] = 1;
    });
  }
  return children;
}

template <class Cell>
void Derivation<Cell>::load_takes(const TableId& table, MoveKind kind, Children<Cell>& children) {
  const TableId child = kind.child_of(table);
  const TakeRules<Cell> rules(game_, child, kind.takes);
  const TableShape shape = shape_of(index_, child);
  const std::span<const Bitboard> rows = index_.rows(child.winner_pieces());
  FlatTable<Cell>& flat = children[kind.number()];
  const auto take = [&](std::uint32_t row, Cell* losses, Worker& worker) {
    if (game_.board.in_mills(rows[row]) == 0) return;
    pass_move(table, kind, {losses, shape.columns});
    rules.best_takes(rows[row], losses, worker.takes, flat.row(row));
    flat.has_marks[row] = 1;
  };
  if (is_playable(game_, child.subspace)) {
    for_each_marked_row(child, take);
  } else {
    // The loser is left short of pieces, and has lost wherever they stand.
    parallel_for(shape.rows, [&](std::uint32_t row) {
      Worker& worker = workers_.mine();
      worker.stored.assign(shape.columns, 0);
      take(row, worker.stored.data(), worker);
    });
  }

  if (kind.takes == 1 && game_.rules.all_in_mills != AllInMills::no_capture) return;
  const FlatTable<Cell>& fewer = children[MoveKind{kind.places, kind.takes - 1}.number()];
  parallel_for(shape.rows, [&](std::uint32_t row) {
    if (fewer.marked_row(row) == nullptr || game_.board.in_mills(rows[row]) == 0) return;
    if (flat.has_marks[row] == 0) std::fill_n(flat.row(row), flat.shape.columns, unmarked<Cell>);
    rules.take_fewer(rows[row], fewer.row(row), workers_.mine().takes, flat.row(row));
    flat.has_marks[row] = 1;
  });
}

template <class Cell>
void Derivation<Cell>::for_each_marked_row(const TableId& table,
                                           const std::function<void(std::uint32_t, Cell*, Worker&)>& visit) {
  const Blocking& blocking = files(table).blocking();
  const std::size_t columns = blocking.shape.columns;
  const std::size_t taken = buffers_taken_;
  std::optional<RowRules<Cell>> rules;
  if (!is_stored(table)) rules.emplace(game_, index_, table, children_of(table), drawn());
  for_each_row_tile(blocking, [&](RowTile tile) {
    Worker& worker = workers_.mine();
    if (rules) {
      derive(table, *rules, tile, worker);
    } else {
      read(table, tile, worker);
    }
    for (std::uint32_t row = 0; row < tile.rows; ++row) {
      Cell* cells = (rules ? worker.derived : worker.stored).data() + row * columns;
      Cell all = unmarked<Cell>;
      for (std::size_t column = 0; column < columns; ++column) all &= cells[column];
      if (all != unmarked<Cell>) visit(tile.first + row, cells, worker);
    }
  });
  buffers_taken_ = taken;
}

template <class Cell>
void Derivation<Cell>::derive(const TableId& table, const RowRules<Cell>& rules, RowTile tile,
                              Worker& worker) const {
  const Blocking& blocking = files(table).blocking();
  const std::size_t columns = blocking.shape.columns;
  worker.derived.resize(tile.rows * columns);
  for (std::uint32_t row = 0; row < tile.rows; ++row)
    rules.derive(tile.first + row, worker.scratch, &worker.derived[row * columns]);
  tidy(table, worker.derived);
}

template class Derivation<std::uint8_t>;
template class Derivation<std::uint16_t>;

}  // namespace morris
