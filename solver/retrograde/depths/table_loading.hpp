// Turns stored tables into cells.
#pragma once

#include <optional>

#include "solver/retrograde/depths/depth_table.hpp"

namespace morris {

/// A stored file being read, row by row. Each batch's rows must be asked for in order, from one thread.
template <class Measure>
class RowSource {
 public:
  struct StoredRow {
    std::span<const Word> bits;
    /// The measures of the marked columns, which the reader must move past. A file of values has none.
    const Measure* measures = nullptr;
  };

  RowSource(SolveContext& context, const FileId& file)
      : source_(context.store.open(file)),
        batch_rows_(source_->batch_rows()),
        row_words_(shape_of(context.index, file.table).row_words()),
        metric_bytes_(file.content == Content::metric ? sizeof(Measure) : 0) {}

  [[nodiscard]] std::uint32_t batch_rows() const { return batch_rows_; }

  StoredRow& get(std::uint32_t number) {
    auto& [rows, row] = batches_.mine();
    const std::size_t place = number % batch_rows_;
    if (place == 0) {
      source_->read(number / batch_rows_, metric_bytes_, rows);
      rows.metric.resize(rows.metric.size() + slack * sizeof(Measure));
      row.measures = reinterpret_cast<const Measure*>(rows.metric.data());
    }
    row.bits = std::span(rows.bits).subspan(place * row_words_, row_words_);
    return row;
  }

 private:
  struct Batch {
    Rows rows;
    StoredRow row;
  };

  std::unique_ptr<TableSource> source_;
  std::uint32_t batch_rows_;
  std::size_t row_words_;
  int metric_bytes_;
  PerThread<Batch> batches_;
};

/// Loads the wins or the losses, together with the draws that have their rows if the cells have ranks.
template <class Depth>
class TableLoader {
 public:
  TableLoader(SolveContext& context, const CellRange<Depth>& cells, const TableId& id,
              DepthTable<Depth>& table)
      : kernels_(context.kernels),
        cells_(cells),
        table_(table),
        marks_(context, {id, cells.has_depths ? Content::metric : Content::values}) {
    if (cells.has_ranks()) draws_.emplace(context, FileId{draws_of(id.subspace), Content::metric});
    table.columns = &context.columns(id.winner_pieces(), id.loser_pieces());
    table.any_won.resize(context.index.row_count(id.winner_pieces()));
    table.listed.assign(table.any_won.size(), 0);
  }

  void load() {
    const std::uint32_t tile = std::max(marks_.batch_rows(), draws_ ? draws_->batch_rows() : 1);
    parallel_for_rows(table_.any_won.size(), tile, [&](std::uint32_t row) {
      Marks& marks = marks_.get(row);
      Draws none;
      Draws& draws = draws_ ? draws_->get(row) : none;
      // Following one listed column costs about as much as following 32 in vectors.
      const std::size_t few = table_.lists_few ? table_.columns->count() / 32 : 0;
      const std::size_t won = count_past(marks.bits, few) + count_past(draws.bits, few);
      table_.any_won[row] = won > 0;
      if (table_.lists_few && won <= few) {
        table_.listed[row] = static_cast<std::uint32_t>(won);
        list(marks, draws, table_.list(row).data());
      } else {
        spread(marks, draws, table_.row(row));
      }
    });
  }

 private:
  using Marks = RowSource<Depth>::StoredRow;
  using Draws = RowSource<std::uint8_t>::StoredRow;

  /// Counts the set bits, but stops once there are more than `most`.
  static std::size_t count_past(std::span<const Word> bits, std::size_t most) {
    std::size_t found = 0;
    for (std::size_t word = 0; word < bits.size() && found <= most; ++word) found += count_word(bits[word]);
    return found;
  }

  void list(Marks& marks, Draws& draws, WonColumn<Depth>* out) const {
    const auto list_marked = [&, columns = table_.columns->all()](std::span<const Word> bits,
                                                                  auto next_cell) {
      for (std::size_t word = 0; word < bits.size(); ++word) {
        for (Word left = bits[word]; left != 0; left &= left - 1)
          *out++ = {columns[64 * word + std::countr_zero(left)], static_cast<Depth>(next_cell())};
      }
    };
    list_marked(marks.bits, [&] { return cells_.has_depths ? *marks.measures++ : 0; });
    list_marked(draws.bits, [&] { return *draws.measures++ + cells_.shift; });
  }

  void spread(Marks& marks, Draws& draws, Depth* row) {
    const std::size_t width = 64 * marks.bits.size();
    if (cells_.has_depths) {
      marks.measures += kernels_.depths<Depth>().unpack(marks.bits, marks.measures, row);
    } else {
      std::fill_n(row, width, not_won<Depth>);
      kernels_.depths<Depth>().raise(marks.bits, 1, row);
    }
    if (!draws_) return;
    std::vector<std::uint8_t>& ranks = ranks_.mine();
    ranks.resize(width);
    draws.measures += kernels_.narrow.unpack(draws.bits, draws.measures, ranks.data());
    std::transform(ranks.begin(), ranks.end(), row, row,
                   [shift = cells_.shift](std::uint8_t rank, Depth cell) {
                     return rank == not_won<std::uint8_t> ? cell : static_cast<Depth>(rank + shift);
                   });
  }

  const Kernels& kernels_;
  CellRange<Depth> cells_;
  DepthTable<Depth>& table_;
  RowSource<Depth> marks_;
  std::optional<RowSource<std::uint8_t>> draws_;
  PerThread<std::vector<std::uint8_t>> ranks_;
};

}  // namespace morris
