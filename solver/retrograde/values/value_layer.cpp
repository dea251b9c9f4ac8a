#include "solver/retrograde/values/value_layer.hpp"

#include <algorithm>

#include "solver/retrograde/arena.hpp"

namespace morris {
namespace {

/// One table of a layer, as a source or a sink.
template <class Port>
struct Slice {
  std::unique_ptr<Port> port;
  std::vector<Segment> segments;
  std::size_t row_words = 0;
};

template <class Open>
auto slices_of(const SolveContext& context, const Layer& layer, Sizes sizes, Open&& open) {
  std::vector<Slice<typename std::invoke_result_t<Open, TableId>::element_type>> slices;
  for (const int size : sizes) {
    const TableId table = layer.table(size);
    slices.push_back({open(table), segments_of(context.variables(layer.pieces), size),
                      shape_of(context.index, table).row_words()});
  }
  return slices;
}

/// Calls `begin(first, last)` for tiles of rows that hold whole batches of every table, and then
/// `visit(slice, batch, first, last)` for those batches, while the rows are still in the cache.
template <class Slices, class Begin, class Visit>
void for_each_batch(std::uint32_t rows, const Slices& slices, Begin&& begin, Visit&& visit) {
  std::uint32_t tile_rows = 1;
  for (const auto& slice : slices) tile_rows = std::max(tile_rows, slice.port->batch_rows());
  parallel_for((rows + tile_rows - 1) / tile_rows, [&](std::uint32_t tile) {
    const std::uint32_t last = std::min(rows, (tile + 1) * tile_rows);
    begin(tile * tile_rows, last);
    for (const auto& slice : slices) {
      const std::uint32_t batch_rows = slice.port->batch_rows();
      for (std::uint32_t first = tile * tile_rows; first < last; first += batch_rows) {
        visit(slice, first / batch_rows, first, std::min(last, first + batch_rows));
      }
    }
  });
}

}  // namespace

std::size_t layer_words(const Index& index, int pieces) {
  return index.row_count(pieces) * truth_table_words(index.points() - pieces);
}

void load_values(SolveContext& context, const Layer& layer, Sizes sizes, const ValueLayer& memory) {
  const auto slices = slices_of(context, layer, sizes, [&](const TableId& table) {
    return context.store.open({table, Content::values});
  });
  PerThread<Rows> buffers;
  for_each_batch(
      context.index.row_count(layer.pieces), slices,
      [&](std::uint32_t first, std::uint32_t last) { std::fill(memory.row(first), memory.row(last), 0); },
      [&](const Slice<TableSource>& slice, std::uint32_t batch, std::uint32_t first, std::uint32_t last) {
        Rows& rows = buffers.mine();
        slice.port->read(batch, 0, rows);
        rows.bits.push_back(0);
        for (std::uint32_t row = first; row < last; ++row) {
          context.kernels.bits.deposit(&rows.bits[(row - first) * slice.row_words], slice.segments,
                                       memory.row(row));
        }
      });
}

void store_values(SolveContext& context, const Step& step, const ValueLayer& memory,
                  const std::function<void(std::uint32_t)>& finish_row) {
  const auto slices = slices_of(context, step.layer, step.written,
                                [&](const TableId& table) { return context.store.create(table, 0); });
  PerThread<std::vector<Word>> buffers;
  for_each_batch(
      context.index.row_count(step.layer.pieces), slices,
      [&](std::uint32_t first, std::uint32_t last) {
        for (std::uint32_t row = first; row < last; ++row) finish_row(row);
      },
      [&](const Slice<TableSink>& slice, std::uint32_t batch, std::uint32_t first, std::uint32_t last) {
        std::vector<Word>& bits = buffers.mine();
        bits.resize(std::max(bits.size(), (last - first) * slice.row_words + 1));
        for (std::uint32_t row = first; row < last; ++row) {
          context.kernels.bits.extract(memory.row(row), slice.segments,
                                       &bits[(row - first) * slice.row_words]);
        }
        slice.port->write(batch, bits, {});
      });
  for (const auto& slice : slices) slice.port->commit();
}

}  // namespace morris
