#include "db/verify/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "db/format/reference.hpp"
#include "db/generate/remedy.hpp"
#include "db/survey/summary.hpp"
#include "morris/notation.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

std::string position_text(const Game& game, const Sides& sides) {
  if (!is_impossible(game.definition(), sides)) return to_text(game, game.position(sides));
  std::vector<std::string> mover;
  for (const Point point : Points(sides.mover)) mover.push_back(game.point_name(point));
  return fmt::format("an impossible position, the mover having a row among {}", fmt::join(mover, ","));
}

void add_file(VerifyReport& report, const Archive& archive, const TableFile& file) {
  const TableHeader& header = file.header();
  ++report.files;
  report.bytes += header.file_bytes();
  if (const auto reference = reference_hash(archive, {header.table, header.content}); !reference) {
    ++report.files_without_reference;
  } else if (*reference == header.hash()) {
    ++report.files_like_reference;
  } else {
    report.problems.push_back({Problem::Kind::unlike_reference, file.name()});
  }
}

void add_tables(VerifyReport& report, const Archive& archive, const Findings& findings) {
  for (const auto& [table, files] : findings.tables) {
    const TableHeader& header = files.values->header();
    const Checked checked = findings.checked.contains(table) ? findings.checked.at(table) : Checked::nothing;
    report.tables.push_back({file_name({table}), !header.has_blocks(), header.count, header.values_hash,
                             files.metric ? std::optional(files.metric->header().metric_hash) : std::nullopt,
                             checked});
    add_file(report, archive, *files.values);
    if (files.metric) add_file(report, archive, *files.metric);
    if (checked == Checked::values && is_cyclic(archive.definition().rules, table.subspace))
      ++report.open_to_cycles;

    const auto wins = findings.tables.find({table.subspace, TableKind::wins});
    if (table.kind != TableKind::losses || wins == findings.tables.end()) continue;
    report.positions += count_positions(archive, table.subspace);
    report.wins += wins->second.values->header().count;
    report.losses += header.count;
  }
}

Verdict verdict_of(const VerifyReport& report, bool full) {
  if (!report.problems.empty())
    return report.problems.front().kind == Problem::Kind::missing ? Verdict::incomplete : Verdict::failed;
  if (report.subspaces_present < report.subspaces || report.open_to_cycles > 0) return Verdict::partial;
  return full ? Verdict::proved : Verdict::passed;
}

std::vector<FileId> files_to_rebuild(const Archive& archive, const VerifyOptions& options,
                                     const Findings& findings) {
  std::vector<FileId> files;
  for (const DamagedTable& error : findings.damaged) {
    if (const auto file = parse_file_name(error.file().filename().string())) files.push_back(*file);
  }
  for (const Fault& fault : findings.faults) {
    if (fault.file.table.kind == TableKind::guide) {
      files.push_back(fault.file);
      continue;
    }
    // A proof finds a wrong child itself, and a reference hash tells whether a file is the wrong one.
    for (const FileId& file :
         options.full ? std::vector{fault.file} : with_children(archive.definition(), fault.file)) {
      if (!reference_hash(archive, file)) files.push_back(file);
    }
  }
  return files;
}

}  // namespace

VerifyReport make_report(const Archive& archive, const VerifyOptions& options, Findings findings) {
  VerifyReport report{.entries_checked = findings.entries_checked,
                      .entries_resumed = findings.entries_resumed};
  std::ranges::sort(findings.damaged, {}, &DamagedTable::file);
  std::ranges::sort(findings.faults, {}, [](const Fault& fault) { return solving_order(fault.file.table); });
  for (const DamagedTable& error : findings.damaged)
    report.problems.push_back({Problem::Kind::damaged, error.file(), error.what()});
  for (const Fault& fault : findings.faults) {
    report.problems.push_back({Problem::Kind::wrong, archive.path_of(fault.file),
                               position_text(archive.game(), fault.sides), fault.stored, fault.derived,
                               fault.wrong_entries});
  }
  add_tables(report, archive, findings);
  for (const auto& [lost, needed_by] : findings.gaps)
    report.problems.push_back({Problem::Kind::missing, archive.path_of(lost), file_name(needed_by)});

  const auto is_present = [&](const Subspace& subspace) {
    return findings.tables.contains({subspace, TableKind::wins}) &&
           findings.tables.contains({subspace, TableKind::losses});
  };
  const std::vector<Subspace> scope = subspaces_up_to(archive.game(), options.up_to);
  report.subspaces = scope.size();
  report.subspaces_present = std::ranges::count_if(scope, is_present);
  report.verdict = verdict_of(report, options.full);

  if (!report.problems.empty()) {
    report.remedy = repair_for(archive, files_to_rebuild(archive, options, findings), options.up_to);
  } else if (const Position start = archive.game().start(); is_present(start.subspace())) {
    Prober prober(archive, std::size_t{1} << 20);
    report.start = prober.value(start.sides());
  }
  return report;
}

}  // namespace morris
