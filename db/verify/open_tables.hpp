// The tables that a check reads.
#pragma once

#include <map>

#include "db/format/inventory.hpp"

namespace morris {

/// A table's files. It always has values.
struct TableFiles {
  std::unique_ptr<TableFile> values;
  std::unique_ptr<TableFile> depths;

  /// Whether the entries can be read, rather than derived.
  [[nodiscard]] bool stored(bool with_depths) const {
    return values->header().has_blocks() && (!with_depths || depths->header().has_blocks());
  }
  [[nodiscard]] bool stores_depths() const { return depths && stored(true); }
  [[nodiscard]] const Blocking& blocking() const { return values->header().blocking; }
};

using OpenTables = std::map<TableId, TableFiles>;

/// The sound files, but for depths without their values.
OpenTables open_tables(const Folder& folder, const Inventory& inventory);

}  // namespace morris
