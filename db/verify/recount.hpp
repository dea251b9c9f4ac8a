// Works out from its entries what a table should state. It counts in another way than the writer does.
#pragma once

#include <mutex>
#include <span>

#include "db/format/folder.hpp"

namespace morris {

/// Takes batches in any order.
struct Recount {
  std::uint64_t count = 0;
  std::uint64_t values_hash = 0;
  std::uint64_t depths_hash = 0;
  std::vector<std::uint64_t> histogram;
  Entry longest;
  /// The greatest depth of any entry, symmetric twins included, or -1.
  int deepest = -1;

  /// `depth_bytes` is 0 where `rows` has no depths.
  void add(const Index& index, const TableId& table, std::uint32_t first_row, const Rows& rows,
           int depth_bytes);
  void add(const Recount& other);

  /// Throws DamagedTable unless the file describes what was added.
  void confirm(const TableFile& file) const;
};

/// The same for a table that is not stored, from its derived cells. Safe to share between threads.
class DerivedRecount {
 public:
  DerivedRecount(const Index& index, const TableId& table, int depth_bytes)
      : index_(index), table_(table), shape_(shape_of(index, table)), depth_bytes_(depth_bytes) {}

  [[nodiscard]] const Recount& total() const { return total_; }

  /// `stored_as(cell)` gives whether a file would mark it, and with what depth. `rows` is scratch.
  template <class Cell, class StoredAs>
  void add(std::uint32_t first_row, std::span<const Cell> cells, Rows& rows, StoredAs stored_as) {
    const std::size_t columns = shape_.columns;
    const std::size_t width = depth_bytes_;
    rows.bits.assign(cells.size() / columns * shape_.row_words(), 0);
    rows.depths.resize(width * cells.size() + 2);
    std::uint8_t* depths = rows.depths.data();
    for (std::uint64_t* bits = rows.bits.data(); !cells.empty(); bits += shape_.row_words()) {
      for (std::size_t column = 0; column < columns; ++column) {
        const auto [marked, depth] = stored_as(cells[column]);
        bits[column / 64] |= std::uint64_t{marked} << column % 64;
        depths[0] = static_cast<std::uint8_t>(depth);
        depths[1] = static_cast<std::uint8_t>(unsigned{depth} >> 8);
        depths += marked ? width : 0;
      }
      cells = cells.subspan(columns);
    }
    rows.depths.resize(depths - rows.depths.data());
    Recount part;
    part.add(index_, table_, first_row, rows, depth_bytes_);
    const std::scoped_lock lock(mutex_);
    total_.add(part);
  }

 private:
  const Index& index_;
  TableId table_;
  TableShape shape_;
  int depth_bytes_;
  std::mutex mutex_;
  Recount total_;
};

}  // namespace morris
