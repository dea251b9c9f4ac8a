// Works out from its entries what a table should state. It counts in another way than the writer does.
#pragma once

#include <mutex>
#include <span>

#include "db/format/archive.hpp"

namespace morris {

/// The count, the hashes and the histogram of a table, from batches in any order.
struct Recount {
  std::uint64_t count = 0;
  std::uint64_t values_hash = 0;
  std::uint64_t metric_hash = 0;
  std::vector<std::uint64_t> histogram;
  Entry longest;
  /// The greatest measure of any entry, symmetric duplicates included, or -1.
  int greatest = -1;

  /// `metric_bytes` is 0 where `rows` has no metric.
  void add(const Index& index, const TableId& table, std::uint32_t first_row, const Rows& rows,
           int metric_bytes);
  void add(const Recount& other);

  /// Throws DamagedTable unless the file describes what was added.
  void confirm(const TableFile& file) const;
};

/// Recounts a table that is not stored, from its derived cells. Safe to share between threads.
class DerivedRecount {
 public:
  DerivedRecount(const Index& index, const TableId& table, int metric_bytes)
      : index_(index), table_(table), shape_(shape_of(index, table)), metric_bytes_(metric_bytes) {}

  [[nodiscard]] const Recount& total() const { return total_; }

  /// `stored_as(cell)` gives whether a file would mark the cell, and with what measure. `rows` is scratch.
  template <class Cell, class StoredAs>
  void add(std::uint32_t first_row, std::span<const Cell> cells, Rows& rows, StoredAs stored_as) {
    const std::size_t columns = shape_.columns;
    const std::size_t width = metric_bytes_;
    rows.bits.assign(cells.size() / columns * shape_.row_words(), 0);
    rows.metric.resize(width * cells.size() + 2);
    std::uint8_t* metric = rows.metric.data();
    for (std::uint64_t* bits = rows.bits.data(); !cells.empty(); bits += shape_.row_words()) {
      for (std::size_t column = 0; column < columns; ++column) {
        const auto [marked, measure] = stored_as(cells[column]);
        bits[column / 64] |= std::uint64_t{marked} << column % 64;
        metric[0] = static_cast<std::uint8_t>(measure);
        metric[1] = static_cast<std::uint8_t>(unsigned{measure} >> 8);
        metric += marked ? width : 0;
      }
      cells = cells.subspan(columns);
    }
    rows.metric.resize(metric - rows.metric.data());
    Recount part;
    part.add(index_, table_, first_row, rows, metric_bytes_);
    const std::scoped_lock lock(mutex_);
    total_.add(part);
  }

 private:
  const Index& index_;
  TableId table_;
  TableShape shape_;
  int metric_bytes_;
  std::mutex mutex_;
  Recount total_;
};

}  // namespace morris
