// Proves a table: derives every entry from the table's children, and compares.
#pragma once

#include "db/verify/derivation.hpp"

namespace morris {

/// The proof shares no code with the solver but the plain rules and the index.
class Proof {
 public:
  /// The tables' files must have passed `Recount::confirm`, where they have entries.
  Proof(const Archive& archive, const OpenTables& tables);

  /// The files that the proof of a table reads: its own and its children's, and in place of a child that is
  /// not stored, that child's too. Empty if one of them is not there. Draws are proved only with their ranks,
  /// and a move limit only with its distances.
  [[nodiscard]] std::vector<const TableFile*> sources(const TableId& table, bool with_metric) const;

  /// A bound on the memory that proving the tables takes, for their children.
  [[nodiscard]] std::uint64_t memory() const;

  /// The table must have `sources`. Where it was left out, its header is confirmed from the derived entries,
  /// or DamagedTable is thrown.
  Differences prove(const TableId& table, bool with_metric, const Advance& advance);

  /// Makes cells of 16 bits even where 8 would do.
  void widen_cells() { wide_ = true; }

 private:
  /// The metric that the proof of a table claims. The private functions take it together with a table of wins
  /// or losses, which gives the rows.
  [[nodiscard]] Metric claim_of(const TableId& table, bool with_metric) const;
  [[nodiscard]] bool reads_metric(const TableId& table, Metric claim) const;
  [[nodiscard]] bool is_stored(const TableId& table, Metric claim) const;
  bool add_files(const TableId& table, bool with_metric, std::vector<const TableFile*>& files) const;
  bool add_sources(const TableId& table, Metric claim, int level, std::vector<const TableFile*>& files) const;
  void note_buffers(const TableId& table, Metric claim, std::size_t taken,
                    std::vector<std::uint64_t>& bytes) const;

  const Archive& archive_;
  const OpenTables& tables_;
  bool wide_ = false;
  /// The memory for the children of the table in hand. It is used again and again, since fresh memory is slow
  /// to fault in.
  std::vector<Pages> buffers_;
};

}  // namespace morris
