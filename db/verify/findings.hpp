// What a check has found, and how that becomes a report.
#pragma once

#include "db/format/inventory.hpp"
#include "db/verify/entry_check.hpp"
#include "morris/verify.hpp"

namespace morris {

struct Findings {
  /// The tables whose files are sound.
  OpenTables tables;
  std::map<TableId, Checked> checked;
  std::vector<DamagedTable> damaged;
  std::vector<Fault> faults;
  /// As `Inventory::gaps` gives them.
  std::map<FileId, FileId> gaps;
  std::uint64_t entries_checked = 0;
  std::uint64_t entries_resumed = 0;
};

/// Children come first, so the first fault reported lies nearest to its cause.
inline auto solving_order(const TableId& table) {
  const Subspace& s = table.subspace;
  return std::tuple(table.kind == TableKind::draws, s.mover_hand + s.other_hand, s.mover + s.other, table);
}

VerifyReport make_report(const Archive& archive, const VerifyOptions& options, Findings findings);

}  // namespace morris
