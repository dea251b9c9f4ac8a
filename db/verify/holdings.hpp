// What a folder holds, what is damaged, and what has been lost from it.
#pragma once

#include <map>
#include <set>

#include "db/table/folder.hpp"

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

/// A file that is not there, although one that is made with it or from it is.
struct Gap {
  FileId missing;
  FileId needed_by;
};

/// The tables that the moves of `table` lead to.
std::vector<TableId> tables_beneath(const Definition& game, const TableId& table);

struct Holdings {
  /// Those whose headers are sound.
  std::map<TableId, TableFiles> tables;
  std::vector<DamagedTable> damaged;
  std::vector<Gap> gaps;

  /// `up_to` limits it to the moving phase with at most so many pieces a side.
  Holdings(const Folder& folder, std::optional<int> up_to);

  [[nodiscard]] const TableFiles* find(const TableId& table) const {
    const auto found = tables.find(table);
    return found == tables.end() ? nullptr : &found->second;
  }
};

}  // namespace morris
