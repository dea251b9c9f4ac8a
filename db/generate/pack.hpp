// Copies a database into a smaller one that gives the same answers.
#pragma once

#include "db/generate/inventory.hpp"

namespace morris {

struct PackedTable {
  TableId table;
  Storage values = Storage::stored;
  /// Empty if the copy is to have none.
  std::optional<Storage> depths;
};

/// What becomes of each of `files`. A table is left out only if all that it is derived from is among them.
/// Throws MissingTable if the source lacks a file, or has left out one that the copy must store.
std::vector<PackedTable> plan_pack(const Folder& source, const Inventory& inventory,
                                   const std::vector<FileId>& files);

/// Skips the tables that the target has already. The caller holds the target's lock.
void pack(const Folder& source, const Folder& target, const std::vector<PackedTable>& tables,
          const std::function<void(const TableId&, double)>& on_progress);

}  // namespace morris
