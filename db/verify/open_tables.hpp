// The tables that a check reads.
#pragma once

#include <map>

#include "db/format/inventory.hpp"

namespace morris {

/// A table's files. The values are always there, and the metric may be null.
struct TableFiles {
  std::unique_ptr<TableFile> values;
  std::unique_ptr<TableFile> metric;

  /// Whether the entries can be read, rather than derived.
  [[nodiscard]] bool stored(bool with_metric) const {
    return values->header().has_blocks() && (!with_metric || metric->header().has_blocks());
  }
  [[nodiscard]] bool stores_metric() const { return metric && stored(true); }
  [[nodiscard]] const Blocking& blocking() const { return values->header().blocking; }
};

using OpenTables = std::map<TableId, TableFiles>;

/// Opens the sound files, apart from any metric that lacks its values.
OpenTables open_tables(const Archive& archive, const Inventory& inventory);

}  // namespace morris
