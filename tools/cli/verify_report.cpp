#include "tools/cli/verify_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "db/survey/summary.hpp"
#include "morris/notation.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"

namespace morris {
namespace {

using ReportJson = nlohmann::ordered_json;

constexpr std::size_t max_listed_problems = 20;

std::size_t tables_checked(const VerifyReport& report, Checked how) {
  return static_cast<std::size_t>(std::ranges::count(report.tables, how, &TableReport::checked));
}

/// Only a database without fault or gap has a value to cite.
std::optional<Value> start_value(const VerifyRun& run) {
  const Sides start = run.folder.game().start().sides();
  const bool checked = std::ranges::any_of(run.report.tables, [&](const TableReport& table) {
    return table.table.subspace == subspace_of(start);
  });
  if (!checked || run.report.verdict == Verdict::failed || run.report.verdict == Verdict::gaps)
    return std::nullopt;
  return Prober(run.folder, std::size_t{1} << 20).value(start);
}

std::string fault_position(const Folder& folder, const Fault& fault) {
  if (is_impossible(folder.definition(), fault.sides)) {
    std::vector<std::string> mover;
    for (const Point point : Points(fault.sides.mover)) mover.push_back(folder.game().point_name(point));
    return fmt::format("an impossible position, the mover having a row among {}", fmt::join(mover, ","));
  }
  return to_text(folder.game(), folder.game().position(fault.sides));
}

std::string marked_text(const TableId& table, const std::optional<Value>& value) {
  if (value) return describe(*value);
  return table.wins() ? "not a win" : "not a loss";
}

std::string scope_text(const VerifyRun& run) {
  if (!run.options.up_to) return "the whole game";
  return fmt::format("the moving phase up to {} pieces a side", *run.options.up_to);
}

std::string published_text(const VerifyReport& report) {
  if (!report.unlike_published.empty()) {
    return fmt::format("NO: {} files differ from the published hashes", report.unlike_published.size());
  }
  if (report.published == 0) return "not known: no hash is published for these tables";
  if (report.unpublished == 0)
    return fmt::format("all {} sound files have the published hashes", report.published);
  return fmt::format("{} files have the published hashes; none is published for the other {}",
                     report.published, report.unpublished);
}

std::vector<std::string> what_was_checked(const VerifyRun& run) {
  const VerifyReport& report = run.report;
  std::vector<std::string> done{
      "the set of tables, and each file's checksums and rules",
      "each stored table's hashes, count and histogram, against all of its entries"};
  if (!run.options.full) {
    done.push_back(
        fmt::format("{} entries against their children: up to {} from each of {} tables, with seed {}",
                    format_count(report.entries_checked), run.options.sample,
                    tables_checked(report, Checked::sample), run.options.seed));
    return done;
  }
  done.push_back(
      fmt::format("{} entries against their children: all of {} tables with depths, and of {} without",
                  format_count(report.entries_checked), tables_checked(report, Checked::values_and_depths),
                  tables_checked(report, Checked::values)));
  if (report.entries_resumed > 0) {
    done.push_back(fmt::format("{} of those in an earlier, interrupted run on the same contents",
                               format_count(report.entries_resumed)));
  }
  return done;
}

std::vector<std::string> what_was_not_checked(const VerifyRun& run) {
  const VerifyReport& report = run.report;
  std::vector<std::string> left;
  if (run.options.up_to) left.push_back("whatever lies outside " + scope_text(run));
  if (report.subspaces_present < report.subspaces) {
    left.push_back(fmt::format("{} subspaces that are not there, or not sound",
                               report.subspaces - report.subspaces_present));
  }
  if (!run.options.full)
    left.emplace_back("that the other entries follow from their children: --full proves it");
  if (const std::size_t tables = tables_checked(report, Checked::nothing); tables > 0) {
    left.push_back(fmt::format("the derivation of {} tables that {}have a child missing or damaged", tables,
                               run.options.full ? "" : "were left out by packing, or "));
  }
  if (report.open_to_cycles > 0) {
    left.push_back(
        fmt::format("that wins make progress in {} tables without depths: a cycle of positions could claim "
                    "to win through each other",
                    report.open_to_cycles));
  }
  return left;
}

std::string verdict_text(const VerifyRun& run) {
  switch (run.report.verdict) {
    case Verdict::failed: return "FAILED: the database is damaged or wrong.";
    case Verdict::gaps: return "INCOMPLETE: files are missing that others were made with, or made from.";
    case Verdict::passed: return "PASSED: no fault found. This is a check by sample, not a proof.";
    case Verdict::proved:
      return fmt::format("PROVED: every value of {}, and every depth that is held, follows from the rules.",
                         scope_text(run));
    case Verdict::partial: break;
  }
  if (!run.options.full) return "PARTIAL: no fault found in the tables that are there. This is not a proof.";
  if (run.report.open_to_cycles > 0) {
    return "PARTIAL: every draw in the tables that are there is proved. Their wins and losses are "
           "consistent, but "
           "only depths can prove them.";
  }
  return "PARTIAL: every value and depth in the tables that are there is proved, but they are not all of " +
         scope_text(run) + ".";
}

template <class Item, class Describe>
void list_problems(std::string& text, const std::vector<Item>& items, const Describe& describe) {
  for (std::size_t i = 0; i < std::min(items.size(), max_listed_problems); ++i)
    text += describe(items[i]) + '\n';
  if (items.size() > max_listed_problems) {
    text += fmt::format("... and {} more, which --json lists\n", items.size() - max_listed_problems);
  }
}

std::string hash_digits(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

ReportJson table_json(const TableReport& table) {
  constexpr std::array<const char*, 4> checked = {"nothing", "sample", "values", "values_and_depths"};
  return {{"table", file_name({table.table})},
          {"positions", table.count},
          {"values_hash", hash_digits(table.values_hash)},
          {"depths_hash", table.depths_hash ? ReportJson(hash_digits(*table.depths_hash)) : ReportJson()},
          {"left_out", table.left_out},
          {"checked", checked.at(static_cast<std::size_t>(table.checked))}};
}

/// Over the subspaces that have both tables, which are neighbours in the report.
ReportJson counts_json(const VerifyRun& run) {
  std::uint64_t positions = 0;
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  const std::vector<TableReport>& tables = run.report.tables;
  for (std::size_t i = 1; i < tables.size(); ++i) {
    if (tables[i - 1].table.subspace != tables[i].table.subspace) continue;
    positions += count_positions(run.folder, tables[i].table.subspace);
    wins += tables[i - 1].count;
    losses += tables[i].count;
  }
  return {{"positions", positions},
          {"wins", wins},
          {"losses", losses},
          {"draws", positions - std::min(positions, wins + losses)}};
}

ReportJson problems_json(const VerifyRun& run) {
  ReportJson problems = ReportJson::array();
  const auto add = [&](const char* kind, const std::string& file) -> ReportJson& {
    return problems.emplace_back(ReportJson{{"kind", kind}, {"file", file}});
  };
  for (const DamagedTable& error : run.report.damaged)
    add("damaged", error.file().filename())["error"] = error.what();
  for (const Fault& fault : run.report.faults) {
    add("wrong", file_name(fault.file))
        .update({{"position", fault_position(run.folder, fault)},
                 {"stored", marked_text(fault.file.table, fault.stored)},
                 {"derived", marked_text(fault.file.table, fault.derived)},
                 {"entries", fault.wrong_entries}});
  }
  for (const FileId& file : run.report.unlike_published) add("unlike_published", file_name(file));
  for (const Gap& gap : run.report.gaps) add("missing", file_name(gap.missing));
  return problems;
}

}  // namespace

std::string report_text(const VerifyRun& run) {
  const VerifyReport& report = run.report;
  const Folder& folder = run.folder;
  std::string text = fmt::format("{}, rules {}, in {}\n", folder.game().title(),
                                 hash_digits(folder.fingerprint()), folder.path().string());
  text +=
      fmt::format("Tables:      {} of the {} subspaces of {}; {} sound files, {}\n", report.subspaces_present,
                  report.subspaces, scope_text(run), report.files, format_bytes(report.bytes));
  text += fmt::format("Checked:     {}\n", fmt::join(what_was_checked(run), "\n             "));
  if (const auto left = what_was_not_checked(run); !left.empty()) {
    text += fmt::format("Not checked: {}\n", fmt::join(left, "\n             "));
  }
  text += fmt::format("Published:   {}\n", published_text(report));
  if (const auto value = start_value(run)) text += fmt::format("Start:       {}\n", describe(*value));
  text += fmt::format("Time:        {}\n\n", format_duration(run.seconds));

  list_problems(text, report.damaged,
                [](const DamagedTable& error) { return fmt::format("damaged: {}", error.what()); });
  list_problems(text, report.faults, [&](const Fault& fault) {
    return fmt::format(
        "wrong: {}: {} found not to follow from the moves, the first being\n  {}\n  stored: {}; derived: {}",
        folder.path_of(fault.file).string(),
        fault.wrong_entries == 1 ? "1 entry" : format_count(fault.wrong_entries) + " entries",
        fault_position(folder, fault), marked_text(fault.file.table, fault.stored),
        marked_text(fault.file.table, fault.derived));
  });
  list_problems(text, report.unlike_published, [&](const FileId& file) {
    return "not the published table: " + folder.path_of(file).string();
  });
  list_problems(text, report.gaps, [&](const Gap& gap) {
    return fmt::format("missing: {}, although {} is there", folder.path_of(gap.missing).string(),
                       file_name(gap.needed_by));
  });
  return text + verdict_text(run) + '\n';
}

std::string report_json(const VerifyRun& run) {
  constexpr std::array<const char*, 5> verdicts = {"failed", "incomplete", "partial", "passed", "proved"};
  const VerifyReport& report = run.report;
  ReportJson json{{"program", "morris"},
                  {"version", run.options.version},
                  {"game", run.folder.game().name()},
                  {"rules", rules_text(run.folder.definition())},
                  {"fingerprint", hash_digits(run.folder.fingerprint())},
                  {"check", run.options.full ? "full" : "sample"},
                  {"up_to", run.options.up_to ? ReportJson(*run.options.up_to) : ReportJson()},
                  {"result", verdicts.at(static_cast<std::size_t>(report.verdict))},
                  {"summary", verdict_text(run)},
                  {"checked", what_was_checked(run)},
                  {"not_checked", what_was_not_checked(run)},
                  {"entries_checked", report.entries_checked},
                  {"entries_resumed", report.entries_resumed},
                  {"seconds", std::round(run.seconds * 10) / 10},
                  {"subspaces", {{"expected", report.subspaces}, {"present", report.subspaces_present}}},
                  {"published",
                   {{"same", report.published},
                    {"different", report.unlike_published.size()},
                    {"unknown", report.unpublished}}},
                  {"start", nullptr},
                  {"counts", counts_json(run)},
                  {"problems", problems_json(run)},
                  {"tables", ReportJson::array()}};
  if (const auto value = start_value(run)) {
    json["start"] = {{"value", to_text(value->outcome)},
                     {"plies", value->plies ? ReportJson(*value->plies) : ReportJson()}};
  }
  for (const TableReport& table : report.tables) json["tables"].push_back(table_json(table));
  return json.dump(2, ' ', true, ReportJson::error_handler_t::replace) + '\n';
}

}  // namespace morris
