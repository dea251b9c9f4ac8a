#include "db/verify/proof.hpp"

#include <numeric>

#include "db/probe/prober.hpp"
#include "db/verify/rank_proof.hpp"
#include "db/verify/value_proof.hpp"

namespace morris {
namespace {

/// Cells must leave room for the measures derived from the greatest that is stored, and for `unmarked`.
constexpr std::size_t max_narrow_measures = 255 - max_derivations - 2;
constexpr std::size_t max_wide_measures = 65535 - max_derivations - 2;

}  // namespace

Proof::Proof(const Archive& archive, const OpenTables& tables) : archive_(archive), tables_(tables) {
  for (const auto& [table, files] : tables) {
    const std::size_t metric =
        files.metric && table.kind != TableKind::draws ? files.metric->sections().histogram.size() : 0;
    if (metric > max_wide_measures)
      throw DamagedTable(files.metric->name(), "its depths are too great to prove");
    wide_ = wide_ || metric > max_narrow_measures;
  }
}

Metric Proof::claim_of(const TableId& table, bool with_metric) const {
  const Metric metric = metric_of(archive_.definition().rules, table.kind);
  return metric == Metric::depth && !with_metric ? Metric::none : metric;
}

bool Proof::reads_metric(const TableId& table, Metric claim) const {
  return claim != Metric::none && claim == metric_of(archive_.definition().rules, table);
}

bool Proof::is_stored(const TableId& table, Metric claim) const {
  return claim == Metric::rank ? stores_ranks(tables_, table)
                               : tables_.at(table).stored(reads_metric(table, claim));
}

std::vector<const TableFile*> Proof::sources(const TableId& table, bool with_metric) const {
  std::vector<const TableFile*> files;
  if (!add_sources(table.aligned(), claim_of(table, with_metric), 0, files)) files.clear();
  return files;
}

bool Proof::add_files(const TableId& table, bool with_metric, std::vector<const TableFile*>& files) const {
  const auto found = tables_.find(table);
  if (found == tables_.end() || (with_metric && !found->second.metric)) return false;
  files.push_back(found->second.values.get());
  if (with_metric) files.push_back(found->second.metric.get());
  return true;
}

bool Proof::add_sources(const TableId& table, Metric claim, int level,
                        std::vector<const TableFile*>& files) const {
  if (!add_files(table, reads_metric(table, claim), files)) return false;
  if (claim == Metric::rank) {
    const TableId draws = draws_of(table.subspace);
    if (!add_files(draws, true, files) || !add_files(draws.aligned(), false, files)) return false;
  }
  if (level > max_derivations)
    throw DamagedTable(archive_.path_of({table}), "too many tables beside it are left out to derive it");
  if (level > 0 && is_stored(table, claim)) return true;
  return std::ranges::all_of(child_tables(archive_.definition(), table), [&](const TableId& child) {
    return add_sources(child, claim, level + 1, files);
  });
}

std::uint64_t Proof::memory() const {
  std::vector<std::uint64_t> bytes;
  for (const auto& [table, files] : tables_) {
    const bool with_metric = !sources(table, true).empty();
    if (with_metric || !sources(table, false).empty())
      note_buffers(table.aligned(), claim_of(table, with_metric), 0, bytes);
  }
  return std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0});
}

// Takes buffers as `Derivation::children_of` does, and keeps the greatest size of each.
void Proof::note_buffers(const TableId& table, Metric claim, std::size_t taken,
                         std::vector<std::uint64_t>& bytes) const {
  const std::uint64_t cell_bytes = (claim == Metric::rank ? has_empty_hands(table.subspace) : wide_) ? 2 : 1;
  for (const MoveKind kind : move_kinds(archive_.definition(), table.subspace)) {
    bytes.resize(std::max(bytes.size(), taken + 1));
    bytes[taken] = std::max(bytes[taken], flat_bytes(flat_shape(archive_.index(), table, kind), cell_bytes));
    ++taken;
    const TableId child = kind.child_of(table);
    if (is_playable(archive_.definition(), child.subspace) && !is_stored(child, claim))
      note_buffers(child, claim, taken, bytes);
  }
}

Differences Proof::prove(const TableId& table, bool with_metric, const Advance& advance) {
  const Metric claim = claim_of(table, with_metric);
  if (claim == Metric::rank) {
    const EndgameOrder endgames = tables_.at(table).metric->sections().endgames;
    return has_empty_hands(table.subspace)
               ? RankProof<std::uint16_t>(archive_, tables_, buffers_, endgames).prove(table, advance)
               : RankProof<std::uint8_t>(archive_, tables_, buffers_, endgames).prove(table, advance);
  }
  if (wide_) return ValueProof<std::uint16_t>(archive_, tables_, buffers_, claim).prove(table, advance);
  return ValueProof<std::uint8_t>(archive_, tables_, buffers_, claim).prove(table, advance);
}

}  // namespace morris
