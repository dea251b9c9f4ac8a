// Turns cells into stored tables.
#pragma once

#include <optional>

#include "solver/retrograde/depths/depth_table.hpp"

namespace morris {

/// A table with a metric being written, row by row. Each batch's rows must come in order, from one thread.
template <class Depth>
class DepthSink {
 public:
  DepthSink(SolveContext& context, const TableId& id)
      : kernels_(context.kernels.depths<Depth>()),
        sink_(context.store.create(id, sizeof(Depth))),
        shape_(shape_of(context.index, id)),
        batch_rows_(sink_->batch_rows()) {}

  [[nodiscard]] std::uint32_t batch_rows() const { return batch_rows_; }

  /// Writes a row, in which `not_won` stands for a column that is not marked.
  void put(std::uint32_t row, const Depth* depths) {
    auto& [rows, won] = batches_.mine();
    const std::size_t place = row % batch_rows_;
    if (place == 0) won = 0;
    rows.bits.resize(std::size_t{batch_rows_} * shape_.row_words());
    rows.metric.resize((std::size_t{batch_rows_} * shape_.columns + slack) * sizeof(Depth));
    won += kernels_.pack(depths, shape_.columns, &rows.bits[place * shape_.row_words()],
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

/// Writes the table whose rows `row_at(number)` gives.
template <class Depth, class RowAt>
void store_depths(SolveContext& context, const TableId& id, RowAt&& row_at) {
  DepthSink<Depth> sink(context, id);
  const std::uint32_t rows = context.index.row_count(id.winner_pieces());
  parallel_for_rows(rows, std::max(sink.batch_rows(), tile_rows_for(rows)),
                    [&](std::uint32_t row) { sink.put(row, row_at(row)); });
  sink.commit();
}

/// Splits rows of cells between the wins or the losses and the draws that have their rows.
template <class Depth>
class CellSink {
 public:
  CellSink(SolveContext& context, const CellRange<Depth>& cells, const TableId& id)
      : cells_(cells),
        columns_(shape_of(context.index, id).columns),
        parts_(cells.has_ranks() ? columns_ + slack : 0) {
    if (cells.has_depths) depths_.emplace(context, id);
    if (cells.has_ranks()) ranks_.emplace(context, draws_of(id.subspace));
  }

  [[nodiscard]] std::uint32_t batch_rows() const {
    return std::max(depths_ ? depths_->batch_rows() : 1, ranks_ ? ranks_->batch_rows() : 1);
  }

  void put(std::uint32_t row, const Depth* cells) {
    if (!ranks_) return depths_->put(row, cells);
    auto& [depths, ranks] = parts_.mine();
    std::transform(cells, cells + columns_, ranks.begin(), [range = cells_](Depth cell) {
      const bool is_draw = cell >= range.first_rank && cell != not_won<Depth>;
      return is_draw ? static_cast<std::uint8_t>(cell - range.shift) : not_won<std::uint8_t>;
    });
    ranks_->put(row, ranks.data());
    if (!depths_) return;
    std::transform(cells, cells + columns_, depths.begin(), [first_rank = cells_.first_rank](Depth cell) {
      return cell < first_rank ? cell : not_won<Depth>;
    });
    depths_->put(row, depths.data());
  }

  void commit() {
    if (depths_) depths_->commit();
    if (ranks_) ranks_->commit();
  }

 private:
  struct Parts {
    explicit Parts(std::size_t columns) : depths(columns), ranks(columns) {}

    std::vector<Depth> depths;
    std::vector<std::uint8_t> ranks;
  };

  CellRange<Depth> cells_;
  std::size_t columns_;
  PerThread<Parts> parts_;
  std::optional<DepthSink<Depth>> depths_;
  std::optional<DepthSink<std::uint8_t>> ranks_;
};

}  // namespace morris
