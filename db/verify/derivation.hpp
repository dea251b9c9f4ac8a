// Derives a table's cells from its children's, and a child that is not stored from its own.
#pragma once

#include "db/format/inventory.hpp"
#include "db/verify/row_rules.hpp"
#include "db/verify/take_rules.hpp"
#include "platform/pages.hpp"
#include "platform/parallel.hpp"

namespace morris {

/// The shape of a child as `Children` holds it.
TableShape flat_shape(const Index& index, const TableId& table, MoveKind kind);

/// The memory that a flat table of this shape takes.
std::uint64_t flat_bytes(const TableShape& shape, std::size_t cell_bytes);

/// The entries that differ from what their children give.
struct Differences {
  std::uint64_t count = 0;
  Entry first;

  void add(const Differences& other) {
    if (other.count != 0 && (count == 0 || other.first < first)) first = other.first;
    count += other.count;
  }
};

/// A callback that is told, from any thread, how many more entries are done.
using Advance = std::function<void(std::uint64_t)>;

/// Consecutive rows of a table, which one thread works through together.
struct RowTile {
  std::uint32_t first = 0;
  std::uint32_t rows = 0;
};

/// Turns whole rows of cells into rows as a file has them. `stored_as(cell)` gives whether a file would mark
/// the cell, and with what measure.
template <class Cell, class StoredAs>
void gather(std::span<const Cell> cells, TableShape shape, std::size_t metric_bytes, StoredAs stored_as,
            Rows& rows) {
  const std::size_t columns = shape.columns;
  rows.bits.assign(cells.size() / columns * shape.row_words(), 0);
  rows.metric.resize(metric_bytes * cells.size() + 2);
  std::uint8_t* metric = rows.metric.data();
  for (std::uint64_t* bits = rows.bits.data(); !cells.empty(); bits += shape.row_words()) {
    for (std::size_t column = 0; column < columns; ++column) {
      const auto [marked, measure] = stored_as(cells[column]);
      bits[column / 64] |= std::uint64_t{marked} << column % 64;
      metric[0] = static_cast<std::uint8_t>(measure);
      metric[1] = static_cast<std::uint8_t>(unsigned{measure} >> 8);
      metric += marked ? metric_bytes : 0;
    }
    cells = cells.subspan(columns);
  }
  rows.metric.resize(metric - rows.metric.data());
}

/// A subclass says what the cells mean. The tables passed to it are wins or losses, which give the rows, and
/// are worked through in tiles.
template <class Cell>
class Derivation {
 public:
  /// `buffers` will hold the children's cells.
  Derivation(const Archive& archive, const OpenTables& tables, std::vector<Pages>& buffers)
      : game_(archive.definition()),
        index_(archive.index()),
        tables_(tables),
        buffers_(buffers),
        workers_(archive) {}
  virtual ~Derivation() = default;

 protected:
  struct Worker {
    explicit Worker(const Archive& archive) : scratch(archive.definition().board, archive.index()) {}

    Rows rows;
    RowScratch<Cell> scratch;
    TakeScratch<Cell> takes;
    /// The cell of each mark in `rows`.
    std::vector<Cell> measures;
    /// The cells of one tile, as they are stored and as they are derived.
    std::vector<Cell> stored;
    std::vector<Cell> derived;
  };

  [[nodiscard]] const Definition& game() const { return game_; }
  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] const TableFiles& files(const TableId& table) const { return tables_.at(table); }

  Children<Cell> children_of(const TableId& table);

  /// Gives `measure(n)` to the cell in `worker.stored` of the n-th mark in `worker.rows`.
  template <class Measure>
  static void spread(const TableShape& shape, Worker& worker, Measure measure) {
    const std::span<const std::uint64_t> bits = worker.rows.bits;
    const std::size_t marks = count_bits(bits);
    worker.measures.resize(std::max(worker.measures.size(), marks + spare_cells));
    Cell* __restrict const measures = worker.measures.data();
    for (std::size_t mark = 0; mark < marks; ++mark) measures[mark] = static_cast<Cell>(measure(mark));
    const std::size_t words = shape.row_words();
    for (std::size_t row = 0, used = 0; row * words < bits.size(); ++row)
      used += lane_loops<Cell>().spread(bits.subspan(row * words, words), measures + used,
                                        &worker.stored[row * shape.columns]);
  }

  /// Compares each derived cell with the stored one. If the table is not stored, its files must state what
  /// the derived cells come to, or DamagedTable is thrown: `gather_rows` then turns `worker.derived` into
  /// `worker.rows`, with measures of `metric_bytes`. `proved` may be a table of draws.
  Differences check(const TableId& proved, Children<Cell> children, const Advance& advance, int metric_bytes,
                    const std::function<void(const TableShape&, Worker&)>& gather_rows);

  /// Calls `visit(row, cells, worker)` in parallel, for each row that has a mark.
  void for_each_marked_row(const TableId& table,
                           const std::function<void(std::uint32_t, Cell*, Worker&)>& visit);

 private:
  [[nodiscard]] virtual bool is_stored(const TableId& table) const = 0;
  /// Fills `worker.stored`, with `spare_cells` after the tile.
  virtual void read(const TableId& table, RowTile tile, Worker& worker) const = 0;
  /// Brings derived cells to the form of stored ones.
  virtual void tidy(const TableId& table, std::span<Cell> cells) const = 0;
  /// A child's cells, as the move that leads there from `table` sees them.
  virtual void pass_move(const TableId& table, MoveKind kind, std::span<Cell> cells) const = 0;
  /// The cell of a game that the rules end as a draw.
  [[nodiscard]] virtual Cell drawn() const { return unmarked<Cell>; }

  FlatTable<Cell> take_buffer(const TableShape& shape);
  void load_takes(const TableId& table, MoveKind kind, Children<Cell>& children);
  void derive(const TableId& table, const RowRules<Cell>& rules, RowTile tile, Worker& worker) const;

  const Definition& game_;
  const Index& index_;
  const OpenTables& tables_;
  std::vector<Pages>& buffers_;
  /// The buffers in use, which are given back in the reverse of the order in which they were taken.
  std::size_t buffers_taken_ = 0;
  PerThread<Worker> workers_;
};

}  // namespace morris
