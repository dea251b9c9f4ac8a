// Works out from its entries what a table should state. It counts in another way than the writer does.
#pragma once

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

}  // namespace morris
