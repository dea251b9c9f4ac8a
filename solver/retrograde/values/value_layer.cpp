#include "solver/retrograde/values/value_layer.hpp"

#include <algorithm>

#include "solver/retrograde/arena.hpp"

namespace morris {
namespace {

/// One table of a layer, as a source or a sink.
template <class Port>
struct Slice {
  std::unique_ptr<Port> port;
  const Packing& packing;
};

template <class Open>
auto slices_of(SolveContext& context, const Layer& layer, Sizes sizes, Open&& open) {
  std::vector<Slice<typename std::invoke_result_t<Open, TableId>::element_type>> slices;
  for (const int size : sizes) {
    slices.push_back({open(layer.table(size)), context.packing(layer.pieces, size)});
  }
  return slices;
}

/// The rows that the packing kernels take at once.
constexpr std::uint32_t group_rows = 4;

/// Rows that make whole batches of every table, with room for them packed.
class Tile {
 public:
  template <class Slices>
  explicit Tile(const Slices& slices) {
    for (const auto& slice : slices) most_rows = std::max(most_rows, slice.port->batch_rows());
    for (const auto& slice : slices) {
      row_words_.push_back(slice.packing.packed_words);
      packed_.emplace_back(most_rows * row_words_.back());
    }
  }

  /// One table's packed rows, from `row` to the end of the tile.
  std::span<Word> packed(std::size_t slice, std::uint32_t row) {
    return std::span(packed_[slice]).subspan((row - first) * row_words_[slice]);
  }

  /// Calls `visit(first, count)` for each group of so many `rows`.
  template <class Visit>
  void for_each(std::uint32_t rows, Visit&& visit) const {
    for (std::uint32_t row = first; row < last; row += rows) visit(row, std::min(rows, last - row));
  }

  std::uint32_t most_rows = 1;
  std::uint32_t first = 0;
  std::uint32_t last = 0;

 private:
  std::vector<std::size_t> row_words_;
  std::vector<std::vector<Word>> packed_;
};

template <class Slices, class Visit>
void for_each_tile(std::uint32_t rows, const Slices& slices, Visit&& visit) {
  PerThread<Tile> tiles(slices);
  const std::uint32_t tile_rows = tiles.mine().most_rows;
  guarded_for((rows + tile_rows - 1) / tile_rows, [&](std::uint32_t number) {
    Tile& tile = tiles.mine();
    tile.first = number * tile_rows;
    tile.last = std::min(rows, tile.first + tile_rows);
    visit(tile);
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
  for_each_tile(context.index.row_count(layer.pieces), slices, [&](Tile& tile) {
    Rows& rows = buffers.mine();
    for (std::size_t i = 0; i < slices.size(); ++i) {
      const TableSource& source = *slices[i].port;
      tile.for_each(source.batch_rows(), [&](std::uint32_t first, std::uint32_t /*count*/) {
        source.read(first / source.batch_rows(), 0, rows);
        std::ranges::copy(rows.bits, tile.packed(i, first).begin());
      });
    }
    tile.for_each(group_rows, [&](std::uint32_t first, std::uint32_t count) {
      std::fill(memory.row(first), memory.row(first + count), 0);
      for (std::size_t i = 0; i < slices.size(); ++i)
        context.kernels.packing.deposit(tile.packed(i, first).data(), count, slices[i].packing,
                                        memory.row(first));
    });
  });
}

void store_values(SolveContext& context, const Step& step, const ValueLayer& memory,
                  const std::function<void(std::uint32_t)>& finish_row) {
  const auto slices = slices_of(context, step.layer, step.written,
                                [&](const TableId& table) { return context.store.create(table, 0); });
  for_each_tile(context.index.row_count(step.layer.pieces), slices, [&](Tile& tile) {
    tile.for_each(group_rows, [&](std::uint32_t first, std::uint32_t count) {
      for (std::uint32_t row = first; row < first + count; ++row) finish_row(row);
      for (std::size_t i = 0; i < slices.size(); ++i)
        context.kernels.packing.extract(memory.row(first), count, slices[i].packing,
                                        tile.packed(i, first).data());
    });
    for (std::size_t i = 0; i < slices.size(); ++i) {
      TableSink& sink = *slices[i].port;
      tile.for_each(sink.batch_rows(), [&](std::uint32_t first, std::uint32_t /*count*/) {
        sink.write(first / sink.batch_rows(), tile.packed(i, first), {});
      });
    }
  });
  for (const auto& slice : slices) slice.port->commit();
}

}  // namespace morris
