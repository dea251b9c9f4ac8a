#include "db/verify/proof.hpp"

#include <mutex>
#include <numeric>

#include "db/verify/recount.hpp"
#include "db/verify/row_rules.hpp"
#include "platform/parallel.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

constexpr int max_levels = 8;

/// One-byte cells must leave room for the depths derived from the deepest stored, and for `unmarked`.
constexpr std::size_t max_narrow_depths = 255 - max_levels - 2;
constexpr std::size_t max_wide_depths = 65535 - max_levels - 2;

/// The shape of a child as `Children` holds it.
TableShape flat_shape(const Index& index, const TableId& table, MoveKind kind) {
  TableId child = kind.child_of(table);
  if (table.winner_moves() && kind.takes) ++child.subspace.mover;
  return shape_of(index, child);
}

/// Spreads a row's depths over its cells, and returns how many it used.
template <class Cell, class Depth>
std::size_t spread(std::span<const std::uint64_t> bits, Depth depth, Cell* __restrict cells) {
  std::size_t mark = 0;
  for (const std::uint64_t word : bits) {
    if (word == ~std::uint64_t{0}) {
      for (std::size_t i = 0; i < 64; ++i) cells[i] = static_cast<Cell>(depth(mark + i));
      mark += 64;
    } else {
      for (std::uint64_t rest = word; rest != 0; rest &= rest - 1) {
        cells[std::countr_zero(rest)] = static_cast<Cell>(depth(mark++));
      }
    }
    cells += 64;
  }
  return mark;
}

/// Works on tables with depths throughout, or with none. Without them every win has depth 1 and every loss 0.
template <class Cell>
class Pass {
 public:
  Pass(const Folder& folder, const OpenTables& tables, std::vector<Pages>& buffers, bool with_depths)
      : game_(folder.definition()),
        index_(folder.index()),
        tables_(tables),
        buffers_(buffers),
        with_depths_(with_depths) {}

  Differences prove(const TableId& table, const std::function<void(std::uint64_t)>& advance) {
    const TableFiles& files = tables_.at(table);
    const Blocking& blocking = files.blocking();
    const std::size_t columns = blocking.shape.columns;
    const RowRules<Cell> rules = rules_for(table);
    std::mutex mutex;
    Differences differences;
    Recount recount;
    parallel_for(blocking.batches(), [&](std::uint64_t number) {
      const auto batch = static_cast<std::uint32_t>(number);
      Worker& worker = workers_.mine();
      derive_batch(table, rules, batch, worker);
      if (files.stored(with_depths_)) {
        read_cells(files, batch, worker);
        const Differences found = compare(worker, batch * blocking.batch_rows, columns);
        const std::scoped_lock lock(mutex);
        if (found.count != 0 && (differences.count == 0 || found.first < differences.first)) {
          differences.first = found.first;
        }
        differences.count += found.count;
      } else {
        Recount part;
        part.add(index_, table, batch * blocking.batch_rows, pack(worker, blocking.shape),
                 with_depths_ ? 2 : 0);
        const std::scoped_lock lock(mutex);
        recount.add(part);
      }
      advance(worker.derived.size());
    });
    if (!files.stored(with_depths_)) {
      recount.confirm(*files.values);
      if (with_depths_) recount.confirm(*files.depths);
    }
    return differences;
  }

 private:
  struct Worker {
    Rows rows;
    RowScratch<Cell> scratch;
    /// A batch of cells each.
    std::vector<Cell> stored;
    std::vector<Cell> derived;
  };

  Cell* take_buffer(std::uint64_t cells) {
    if (buffers_taken_ == buffers_.size()) buffers_.emplace_back();
    Pages& buffer = buffers_[buffers_taken_++];
    buffer.reserve_huge(cells * sizeof(Cell));
    return reinterpret_cast<Cell*>(buffer.bytes().data());
  }

  RowRules<Cell> rules_for(const TableId& table) {
    Children<Cell> children;
    for (const MoveKind kind : move_kinds(game_, table.subspace)) {
      const TableId child = kind.child_of(table);
      if (!table.winner_moves() && !is_playable(game_, child.subspace)) continue;
      const TableShape shape = flat_shape(index_, table, kind);
      FlatTable<Cell>& flat = children[kind.number()];
      flat = {take_buffer(shape.entries()), shape.columns, std::vector<std::uint8_t>(shape.rows)};
      if (table.winner_moves() && kind.takes) {
        load_takes(child, flat);
      } else {
        for_each_marked_row(child, [&](std::uint32_t row, const Cell* cells, Worker&) {
          flat.has_marks[row] = 1;
          std::copy_n(cells, flat.columns, flat.row(row));
        });
      }
    }
    return {game_, index_, table, std::move(children)};
  }

  void load_takes(const TableId& child, FlatTable<Cell>& flat) {
    const TakeRules<Cell> rules(game_, child);
    const auto take = [&](std::uint32_t row, const Cell* losses, Worker& worker) {
      const Bitboard winner = index_.rows(child.winner_pieces())[row];
      if (game_.board.in_mills(winner) == 0) return;
      flat.has_marks[row] = 1;
      rules.best_take(winner, losses, worker.scratch, flat.row(row));
    };
    if (is_playable(game_, child.subspace)) {
      for_each_marked_row(child, take);
      return;
    }
    // The capture leaves two pieces, which have lost wherever they stand.
    const TableShape shape = shape_of(index_, child);
    const std::vector<Cell> lost(shape.columns, 0);
    parallel_for(shape.rows, [&](std::uint64_t row) {
      take(static_cast<std::uint32_t>(row), lost.data(), workers_.mine());
    });
  }

  /// Calls `visit(row, cells, worker)` in parallel. A table that was left out is derived.
  template <class Visit>
  void for_each_marked_row(const TableId& table, const Visit& visit) {
    const TableFiles& files = tables_.at(table);
    const Blocking& blocking = files.blocking();
    const std::size_t columns = blocking.shape.columns;
    const std::size_t taken = buffers_taken_;
    std::optional<RowRules<Cell>> rules;
    if (!files.stored(with_depths_)) rules.emplace(rules_for(table));
    parallel_for(blocking.batches(), [&](std::uint64_t number) {
      const auto batch = static_cast<std::uint32_t>(number);
      Worker& worker = workers_.mine();
      if (rules) {
        derive_batch(table, *rules, batch, worker);
      } else {
        read_cells(files, batch, worker);
      }
      for (std::uint32_t row = 0; row < blocking.rows_in(batch); ++row) {
        const Cell* cells = (rules ? worker.derived : worker.stored).data() + row * columns;
        Cell all = unmarked<Cell>;
        for (std::size_t column = 0; column < columns; ++column) all &= cells[column];
        if (all != unmarked<Cell>) visit(batch * blocking.batch_rows + row, cells, worker);
      }
    });
    buffers_taken_ = taken;
  }

  void derive_batch(const TableId& table, const RowRules<Cell>& rules, std::uint32_t batch,
                    Worker& worker) const {
    const Blocking& blocking = tables_.at(table).blocking();
    const std::size_t columns = blocking.shape.columns;
    worker.derived.resize(blocking.rows_in(batch) * columns);
    for (std::uint32_t row = 0; row < blocking.rows_in(batch); ++row) {
      rules.derive(batch * blocking.batch_rows + row, worker.scratch, &worker.derived[row * columns]);
    }
    if (with_depths_ || table.winner_moves()) return;
    for (Cell& cell : worker.derived) cell = cell == unmarked<Cell> ? cell : 0;
  }

  void read_cells(const TableFiles& files, std::uint32_t batch, Worker& worker) const {
    const TableShape& shape = files.blocking().shape;
    const std::size_t rows = files.blocking().rows_in(batch);
    const int width = with_depths_ ? files.depths->header().depth_bytes : 0;
    const int level = files.values->header().table.winner_moves() ? 1 : 0;
    read_batch(*files.values, with_depths_ ? files.depths.get() : nullptr, batch, worker.rows);
    worker.stored.assign(rows * shape.columns, unmarked<Cell>);
    const std::uint8_t* depths = worker.rows.depths.data();
    for (std::size_t row = 0; row < rows; ++row) {
      const auto bits = std::span(worker.rows.bits).subspan(row * shape.row_words(), shape.row_words());
      Cell* cells = &worker.stored[row * shape.columns];
      if (width == 0) spread(bits, [=](std::size_t) { return level; }, cells);
      if (width == 1) depths += spread(bits, [=](std::size_t mark) { return depths[mark]; }, cells);
      if (width == 2)
        depths += 2 * spread(bits, [=](std::size_t mark) { return depth_at(depths, mark, 2); }, cells);
    }
  }

  static Differences compare(const Worker& worker, std::uint32_t first_row, std::size_t columns) {
    Differences found;
    if (worker.stored == worker.derived) return found;
    for (std::size_t i = 0; i < worker.derived.size(); ++i) {
      if (worker.stored[i] == worker.derived[i] || found.count++ != 0) continue;
      found.first = {first_row + static_cast<std::uint32_t>(i / columns),
                     static_cast<std::uint32_t>(i % columns)};
    }
    return found;
  }

  /// The derived cells as a file would hold them, with depths of two bytes.
  const Rows& pack(Worker& worker, const TableShape& shape) const {
    const std::size_t rows = worker.derived.size() / shape.columns;
    worker.rows.bits.assign(rows * shape.row_words(), 0);
    worker.rows.depths.resize(2 * worker.derived.size());
    std::uint8_t* depths = worker.rows.depths.data();
    for (std::size_t row = 0; row < rows; ++row) {
      std::uint64_t* bits = &worker.rows.bits[row * shape.row_words()];
      const Cell* cells = &worker.derived[row * shape.columns];
      for (std::size_t column = 0, end = shape.columns; column < end; ++column) {
        const unsigned cell = cells[column];
        const std::uint64_t marked = cell != unmarked<Cell> ? 1 : 0;
        bits[column / 64] |= marked << column % 64;
        depths[0] = static_cast<std::uint8_t>(cell);
        depths[1] = static_cast<std::uint8_t>(cell >> 8);
        depths += 2 * marked;
      }
    }
    worker.rows.depths.resize(with_depths_ ? depths - worker.rows.depths.data() : 0);
    return worker.rows;
  }

  const Definition& game_;
  const Index& index_;
  const OpenTables& tables_;
  std::vector<Pages>& buffers_;
  /// They are given back in the reverse of the order in which they were taken.
  std::size_t buffers_taken_ = 0;
  bool with_depths_;
  PerThread<Worker> workers_;
};

}  // namespace

Proof::Proof(const Folder& folder, const OpenTables& tables) : folder_(folder), tables_(tables) {
  for (const auto& [table, files] : tables) {
    const std::size_t depths = files.depths ? files.depths->sections().histogram.size() : 0;
    if (depths > max_wide_depths)
      throw DamagedTable(files.depths->path(), "its depths are too great to prove");
    wide_ = wide_ || depths > max_narrow_depths;
  }
}

std::vector<const TableFile*> Proof::sources(const TableId& table, bool with_depths) const {
  std::vector<const TableFile*> files;
  if (!add_sources(table, with_depths, 0, files)) files.clear();
  return files;
}

bool Proof::add_sources(const TableId& table, bool with_depths, int level,
                        std::vector<const TableFile*>& files) const {
  const TableFiles* found = tables_.contains(table) ? &tables_.at(table) : nullptr;
  if (found == nullptr || (with_depths && !found->depths)) return false;
  if (level > max_levels) {
    throw DamagedTable(found->values->path(), "too many tables beside it are left out to derive it");
  }
  files.push_back(found->values.get());
  if (with_depths) files.push_back(found->depths.get());
  if (level > 0 && found->stored(with_depths)) return true;
  return std::ranges::all_of(child_tables(folder_.definition(), table), [&](const TableId& child) {
    return add_sources(child, with_depths, level + 1, files);
  });
}

std::uint64_t Proof::memory() const {
  std::vector<std::uint64_t> cells;
  for (const auto& [table, files] : tables_) {
    const bool with_depths = !sources(table, true).empty();
    if (with_depths || !sources(table, false).empty()) note_buffers(table, with_depths, 0, cells);
  }
  return std::accumulate(cells.begin(), cells.end(), std::uint64_t{0}) * (wide_ ? 2 : 1);
}

// Takes buffers as `Pass::rules_for` does, and keeps the greatest size of each.
void Proof::note_buffers(const TableId& table, bool with_depths, std::size_t taken,
                         std::vector<std::uint64_t>& cells) const {
  for (const MoveKind kind : move_kinds(folder_.definition(), table.subspace)) {
    cells.resize(std::max(cells.size(), taken + 1));
    cells[taken] = std::max(cells[taken], flat_shape(folder_.index(), table, kind).entries());
    ++taken;
    const auto child = tables_.find(kind.child_of(table));
    if (child != tables_.end() && !child->second.stored(with_depths))
      note_buffers(kind.child_of(table), with_depths, taken, cells);
  }
}

Differences Proof::prove(const TableId& table, bool with_depths,
                         const std::function<void(std::uint64_t)>& advance) {
  if (wide_) return Pass<std::uint16_t>(folder_, tables_, buffers_, with_depths).prove(table, advance);
  return Pass<std::uint8_t>(folder_, tables_, buffers_, with_depths).prove(table, advance);
}

}  // namespace morris
