// A table in memory as depths, and its way to and from the store.
#pragma once

#include <algorithm>

#include "solver/retrograde/arena.hpp"
#include "solver/retrograde/context.hpp"

namespace morris {

template <class Depth>
struct WonColumn {
  Column column;
  Depth depth;
};

/// A table with a depth for each entry. Its rows are padded to whole words of columns.
template <class Depth>
struct DepthTable {
  Depth* depths = nullptr;
  /// Null while no table is loaded.
  const Columns* columns = nullptr;
  /// Whether each row has a won column. Where the loser has the more pieces, most have none.
  std::vector<std::uint8_t> any_won;
  /// Whether a row with few won columns is loaded as a list, which then takes the place of its depths.
  bool lists_few = false;
  /// The length of each row's list, and 0 for any other row.
  std::vector<std::uint32_t> listed;

  [[nodiscard]] std::span<WonColumn<Depth>> list(std::size_t number) const {
    return {reinterpret_cast<WonColumn<Depth>*>(row(number)), lists_few ? listed[number] : 0};
  }
  [[nodiscard]] Depth* row(std::size_t number) const { return depths + number * 64 * columns->words(); }
};

/// The elements of a buffer that can hold any one of a layer's tables of `sizes`.
inline std::size_t largest_table(const Index& index, const Layer& layer, Sizes sizes) {
  std::size_t elements = 0;
  for (const int size : sizes) {
    const TableShape shape = shape_of(index, layer.table(size));
    elements = std::max(elements, std::size_t{64} * shape.row_words() * shape.rows);
  }
  return elements;
}

/// Takes a row as a file has it, and returns the number of its depths.
template <class Depth>
std::size_t load_row(const Kernels& kernels, std::span<const Word> bits, const Depth* depths,
                     DepthTable<Depth>& table, std::uint32_t row) {
  // Following one listed column costs about as much as following this many in vectors.
  constexpr std::size_t columns_per_listed = 32;
  if (table.lists_few) {
    const std::size_t few = table.columns->count() / columns_per_listed;
    std::size_t won = 0;
    for (std::size_t word = 0; word < bits.size() && won <= few; ++word) won += count_word(bits[word]);
    table.listed[row] = static_cast<std::uint32_t>(won <= few ? won : 0);
    if (won <= few) {
      WonColumn<Depth>* out = table.list(row).data();
      const Column* columns = table.columns->all().data();
      for (std::size_t word = 0; word < bits.size(); ++word) {
        for (Word left = bits[word]; left != 0; left &= left - 1)
          *out++ = {columns[64 * word + std::countr_zero(left)], *depths++};
      }
      return won;
    }
  }
  return kernels.depths<Depth>().unpack(bits, depths, table.row(row));
}

/// Reads a stored file, and calls `take(row, bits, depths)` for each row. The depths are those of the won
/// columns, and `take` returns how many it has used. A file of values has none.
template <class Depth, class Take>
void read_rows(SolveContext& context, const FileId& file, Take&& take) {
  const auto source = context.store.open(file);
  const TableShape shape = shape_of(context.index, file.table);
  PerThread<Rows> buffers;
  parallel_for_tiles(shape.rows, source->batch_rows(), [&](std::uint32_t first, std::uint32_t end) {
    Rows& rows = buffers.mine();
    source->read(first / source->batch_rows(), file.content == Content::metric ? sizeof(Depth) : 0, rows);
    rows.metric.resize(rows.metric.size() + slack * sizeof(Depth));
    const auto* depths = reinterpret_cast<const Depth*>(rows.metric.data());
    for (std::uint32_t row = first; row < end; ++row)
      depths += take(
          row, std::span(rows.bits).subspan(std::size_t{row - first} * shape.row_words(), shape.row_words()),
          depths);
  });
}

template <class Depth>
void load_depths(SolveContext& context, const TableId& id, DepthTable<Depth>& table) {
  table.columns = &context.columns(id.winner_pieces(), id.loser_pieces());
  table.any_won.resize(context.index.row_count(id.winner_pieces()));
  table.listed.resize(table.any_won.size());
  read_rows<Depth>(context, {id, Content::metric},
                   [&](std::uint32_t row, std::span<const Word> bits, const Depth* depths) {
                     const std::size_t won = load_row(context.kernels, bits, depths, table, row);
                     table.any_won[row] = won > 0;
                     return won;
                   });
}

/// A table of depths being written, row by row. Each batch's rows must come in order, from one thread.
template <class Depth>
class DepthSink {
 public:
  DepthSink(SolveContext& context, const TableId& id)
      : kernels_(context.kernels.depths<Depth>()),
        sink_(context.store.create(id, sizeof(Depth))),
        shape_(shape_of(context.index, id)),
        batch_rows_(sink_->batch_rows()) {}

  [[nodiscard]] std::uint32_t batch_rows() const { return batch_rows_; }

  /// Writes a row, with `add` added to each depth.
  void put(std::uint32_t row, const Depth* depths, Depth add) {
    auto& [rows, won] = batches_.mine();
    const std::size_t place = row % batch_rows_;
    if (place == 0) won = 0;
    rows.bits.resize(std::size_t{batch_rows_} * shape_.row_words());
    rows.metric.resize((std::size_t{batch_rows_} * shape_.columns + slack) * sizeof(Depth));
    won += kernels_.pack(depths, shape_.columns, add, &rows.bits[place * shape_.row_words()],
                         reinterpret_cast<Depth*>(rows.metric.data()) + won);
    if (place + 1 == batch_rows_ || row + 1 == shape_.rows)
      sink_->write(row / batch_rows_, rows.bits, rows.metric);
  }

  void commit() { sink_->commit(); }

 private:
  struct Batch {
    Rows rows;
    std::size_t won = 0;
  };

  const DepthKernels<Depth>& kernels_;
  std::unique_ptr<TableSink> sink_;
  TableShape shape_;
  std::uint32_t batch_rows_;
  PerThread<Batch> batches_;
};

/// Writes the table whose rows `row_at(number)` gives, with `add` added to each depth.
template <class Depth, class RowAt>
void store_depths(SolveContext& context, const TableId& id, Depth add, RowAt&& row_at) {
  DepthSink<Depth> sink(context, id);
  const std::uint32_t rows = context.index.row_count(id.winner_pieces());
  parallel_for_rows(rows, std::max(sink.batch_rows(), tile_rows_for(rows)),
                    [&](std::uint32_t row) { sink.put(row, row_at(row), add); });
  sink.commit();
}

}  // namespace morris
