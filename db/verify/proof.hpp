// Proves a table: derives every entry from the table's children, and compares.
#pragma once

#include <functional>

#include "db/verify/open_tables.hpp"
#include "platform/pages.hpp"

namespace morris {

/// The entries that differ from what their children give.
struct Differences {
  std::uint64_t count = 0;
  Entry first;
};

/// Shares no code with the solver but the plain rules and the index.
class Proof {
 public:
  /// The tables' files must have passed `Recount::confirm`, where they have entries.
  Proof(const Folder& folder, const OpenTables& tables);

  /// The files that the proof of a table reads: its own and its children's, and in place of a child that was
  /// left out, that child's too. Empty if one of them is not there.
  [[nodiscard]] std::vector<const TableFile*> sources(const TableId& table, bool with_depths) const;

  /// A bound on the memory that proving the tables takes, for their children.
  [[nodiscard]] std::uint64_t memory() const;

  /// The table must have `sources`. Where it was left out, its header is confirmed from the derived entries,
  /// or DamagedTable is thrown. `advance` is told of each stretch of entries done, from any thread.
  Differences prove(const TableId& table, bool with_depths,
                    const std::function<void(std::uint64_t)>& advance);

  /// Makes cells of 16 bits even where 8 would do.
  void widen_cells() { wide_ = true; }

 private:
  bool add_sources(const TableId& table, bool with_depths, int level,
                   std::vector<const TableFile*>& files) const;
  void note_buffers(const TableId& table, bool with_depths, std::size_t taken,
                    std::vector<std::uint64_t>& cells) const;

  const Folder& folder_;
  const OpenTables& tables_;
  bool wide_ = false;
  /// For the children of the table in hand. They are used again and again, since fresh memory is slow to
  /// fault in.
  std::vector<Pages> buffers_;
};

}  // namespace morris
