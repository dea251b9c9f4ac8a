// Works out from its entries what a table should state. It counts in another way than the writer does.
#pragma once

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

  /// Throws DamagedTable unless the files describe what was added. `metric` may be null.
  void confirm(const TableFile& values, const TableFile* metric) const;
};

}  // namespace morris
