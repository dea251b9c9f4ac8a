#include "db/verify/proof.hpp"

#include <numeric>

#include "db/probe/prober.hpp"
#include "db/verify/depth_proof.hpp"
#include "db/verify/rank_proof.hpp"

namespace morris {
namespace {

/// One-byte cells must leave room for the depths derived from the deepest stored, and for `unmarked`.
constexpr std::size_t max_narrow_depths = 255 - max_derivations - 2;
constexpr std::size_t max_wide_depths = 65535 - max_derivations - 2;

}  // namespace

Proof::Proof(const Folder& folder, const OpenTables& tables) : folder_(folder), tables_(tables) {
  for (const auto& [table, files] : tables) {
    const std::size_t depths = files.depths && !table.draws() ? files.depths->sections().histogram.size() : 0;
    if (depths > max_wide_depths)
      throw DamagedTable(files.depths->path(), "its depths are too great to prove");
    wide_ = wide_ || depths > max_narrow_depths;
  }
}

Proof::Claim Proof::claim_of(const TableId& table, bool with_depths) {
  if (table.draws()) return Claim::ranks;
  return with_depths ? Claim::depths : Claim::values;
}

bool Proof::reads_depths(const TableId& table, Claim claim) const {
  return claim == Claim::depths &&
         content_for(folder_.definition().rules, table, Content::depths) == Content::depths;
}

bool Proof::is_stored(const TableId& table, Claim claim) const {
  return claim == Claim::ranks ? stores_ranks(tables_, table)
                               : tables_.at(table).stored(reads_depths(table, claim));
}

std::vector<const TableFile*> Proof::sources(const TableId& table, bool with_depths) const {
  std::vector<const TableFile*> files;
  if (!with_depths && folder_.definition().rules.move_limit != 0) return files;
  if (!add_sources(table.aligned(), claim_of(table, with_depths), 0, files)) files.clear();
  return files;
}

bool Proof::add_files(const TableId& table, bool with_depths, std::vector<const TableFile*>& files) const {
  const auto found = tables_.find(table);
  if (found == tables_.end() || (with_depths && !found->second.depths)) return false;
  files.push_back(found->second.values.get());
  if (with_depths) files.push_back(found->second.depths.get());
  return true;
}

bool Proof::add_sources(const TableId& table, Claim claim, int level,
                        std::vector<const TableFile*>& files) const {
  if (!add_files(table, reads_depths(table, claim), files)) return false;
  if (claim == Claim::ranks) {
    const TableId draws = draws_of(table.subspace);
    if (!add_files(draws, true, files) || !add_files(draws.aligned(), false, files)) return false;
  }
  if (level > max_derivations)
    throw DamagedTable(folder_.path_of({table}), "too many tables beside it are left out to derive it");
  if (level > 0 && is_stored(table, claim)) return true;
  return std::ranges::all_of(child_tables(folder_.definition(), table), [&](const TableId& child) {
    return add_sources(child, claim, level + 1, files);
  });
}

std::uint64_t Proof::memory() const {
  std::vector<std::uint64_t> bytes;
  for (const auto& [table, files] : tables_) {
    const bool with_depths = !sources(table, true).empty();
    if (with_depths || !sources(table, false).empty())
      note_buffers(table.aligned(), claim_of(table, with_depths), 0, bytes);
  }
  return std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0});
}

// Takes buffers as `Derivation::children_of` does, and keeps the greatest size of each.
void Proof::note_buffers(const TableId& table, Claim claim, std::size_t taken,
                         std::vector<std::uint64_t>& bytes) const {
  const std::uint64_t cell_bytes = wide_ || claim == Claim::ranks ? 2 : 1;
  for (const MoveKind kind : move_kinds(folder_.definition(), table.subspace)) {
    bytes.resize(std::max(bytes.size(), taken + 1));
    bytes[taken] = std::max(bytes[taken], flat_bytes(flat_shape(folder_.index(), table, kind), cell_bytes));
    ++taken;
    const TableId child = kind.child_of(table);
    if (is_playable(folder_.definition(), child.subspace) && !is_stored(child, claim))
      note_buffers(child, claim, taken, bytes);
  }
}

Differences Proof::prove(const TableId& table, bool with_depths, const Advance& advance) {
  if (table.draws())
    return RankProof(folder_, tables_, buffers_, tables_.at(table).depths->sections().endings)
        .prove(table, advance);
  if (wide_) return DepthProof<std::uint16_t>(folder_, tables_, buffers_, with_depths).prove(table, advance);
  return DepthProof<std::uint8_t>(folder_, tables_, buffers_, with_depths).prove(table, advance);
}

}  // namespace morris
