#include "db/verify/verify.hpp"

#include <fmt/core.h>

#include <random>

#include "db/generate/resources.hpp"
#include "db/table/expected.hpp"
#include "db/verify/proof.hpp"
#include "db/verify/record.hpp"
#include "db/verify/recount.hpp"
#include "solver/game/subspaces.hpp"
#include "solver/parallel.hpp"

namespace morris {
namespace {

/// The share of the time that goes on reading the files, for the progress bar.
constexpr double reading_share_of_proof = 0.1;
constexpr double reading_share_of_sample = 0.8;

/// Children come first, so the first fault reported lies nearest to its cause.
auto solving_order(const TableId& table) {
  const Subspace& s = table.subspace;
  return std::tuple(s.mover_hand + s.other_hand, s.mover + s.other, table);
}

class Verifier {
 public:
  Verifier(const Folder& folder, const VerifyOptions& options)
      : folder_(folder), options_(options), holdings_(folder, options.up_to), entry_check_(folder) {}

  VerifyReport run() {
    const Definition& game = folder_.definition();
    const auto scope = options_.up_to ? endgame_subspaces(game, *options_.up_to) : all_subspaces(game);
    if (scope.empty()) throw InputError(fmt::format("{} has no such endgames", game.title));
    if (holdings_.tables.empty() && holdings_.damaged.empty() && holdings_.gaps.empty()) {
      throw MissingTable(options_.up_to ? scope.back() : folder_.game().start().subspace(),
                         fmt::format("there is no table to check in {}", folder_.path().string()));
    }
    report_.damaged = holdings_.damaged;
    report_.gaps = holdings_.gaps;
    report_.subspaces = scope.size();

    const double reading = options_.full ? reading_share_of_proof : reading_share_of_sample;
    begin_stage(0, reading);
    read_files();
    begin_stage(reading, 1 - reading);
    if (options_.full) {
      prove_tables();
    } else {
      sample_tables();
    }

    for (const auto& [table, files] : holdings_.tables) report_table(table, files);
    for (const Subspace& subspace : scope) {
      const bool present = holdings_.tables.contains({subspace, Marks::wins}) &&
                           holdings_.tables.contains({subspace, Marks::losses});
      report_.subspaces_present += present ? 1 : 0;
    }
    std::ranges::sort(report_.faults, {}, [](const Fault& fault) { return solving_order(fault.file.table); });
    std::ranges::sort(report_.damaged, {}, &DamagedTable::file);
    report_.verdict = verdict();
    return std::move(report_);
  }

 private:
  [[nodiscard]] std::uint64_t entries(const TableId& table) const {
    return shape_of(folder_.index(), table).entries();
  }

  void begin_stage(double start, double share) {
    order_.clear();
    std::uint64_t total = 0;
    for (const auto& [table, files] : holdings_.tables) {
      order_.push_back(table);
      total += entries(table);
      checked_[table] = Checked::nothing;
    }
    std::ranges::sort(order_, {}, solving_order);
    stage_start_ = start;
    stage_share_ = share;
    stage_entries_ = total;
    done_ = 0;
  }

  void advance(std::uint64_t entries_done, const std::string& activity) {
    const auto done = static_cast<double>(done_ += entries_done);
    options_.progress(stage_start_ + stage_share_ * done / static_cast<double>(stage_entries_), activity);
  }

  /// Runs `check`, and returns false if it finds damage.
  template <class Check>
  bool survives(const Check& check) {
    try {
      check();
      return true;
    } catch (const DamagedTable& error) {
      const std::scoped_lock lock(mutex_);
      if (std::ranges::count(report_.damaged, error.file(), &DamagedTable::file) == 0)
        report_.damaged.push_back(error);
      return false;
    }
  }

  /// Drops each table that is damaged, so that nothing is derived from it.
  void read_files() {
    std::vector<std::uint8_t> sound(order_.size());
    parallel_for(order_.size(), [&](std::uint64_t i) {
      sound[i] = survives([&] { read_table(order_[i], holdings_.tables.at(order_[i])); }) ? 1 : 0;
      advance(entries(order_[i]), "reading " + to_string(order_[i].subspace));
    });
    for (std::size_t i = 0; i < order_.size(); ++i) {
      if (sound[i] == 0) holdings_.tables.erase(order_[i]);
    }
  }

  void read_table(const TableId& table, const TableFiles& files) const {
    for (const TableFile* file : {files.values.get(), files.depths.get()}) {
      if (file == nullptr) continue;
      file->check();
      if (file->sections().rules != rules_text(folder_.definition())) {
        throw DamagedTable(file->path(), "the rules that it spells out are not those of its fingerprint");
      }
    }
    if (!files.stored(false)) return;
    const TableFile* depths = files.stores_depths() ? files.depths.get() : nullptr;
    Recount recount;
    Rows rows;
    for (std::uint32_t batch = 0; batch < files.blocking().batches(); ++batch) {
      read_batch(*files.values, depths, batch, rows);
      recount.add(folder_.index(), table, batch * files.blocking().batch_rows, rows,
                  depths != nullptr ? depths->header().depth_bytes : 0);
    }
    recount.confirm(*files.values);
    if (depths != nullptr) recount.confirm(*depths);
  }

  void sample_tables() {
    parallel_for(order_.size(), [&](std::uint64_t i) {
      try {
        survives([&] { sample_table(order_[i]); });
      } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): it is reported as a gap
      }
      advance(entries(order_[i]), "sampling " + to_string(order_[i].subspace));
    });
  }

  void sample_table(const TableId& table) {
    const TableFiles& files = holdings_.tables.at(table);
    if (!files.stored(false)) return;
    const TableShape& shape = files.blocking().shape;
    const std::string name = file_name({table});
    std::mt19937_64 random(checksum(bytes_of(std::span(name)), options_.seed));
    const std::uint64_t size = std::min(options_.sample, shape.entries());
    std::optional<Fault> first;
    for (std::uint64_t i = 0; i < size; ++i) {
      const std::uint64_t entry = size == shape.entries() ? i : random() % shape.entries();
      const auto fault = entry_check_.check(table, {static_cast<std::uint32_t>(entry / shape.columns),
                                                    static_cast<std::uint32_t>(entry % shape.columns)});
      if (fault && first) ++first->wrong_entries;
      if (!first) first = fault;
    }
    const std::scoped_lock lock(mutex_);
    if (first) report_.faults.push_back(*first);
    checked_[table] = Checked::sample;
    report_.entries_checked += size;
  }

  ProofRecord open_record() const {
    try {
      if (options_.fresh) ProofRecord(options_.records, folder_, options_.version).remove();
      return {options_.records, folder_, options_.version};
    } catch (const SystemError& error) {
      options_.note(fmt::format("{}; if interrupted, the proof will start again", error.what()));
      return {{}, folder_, options_.version};
    }
  }

  void prove_tables() {
    Proof proof(folder_, holdings_);
    if (const std::uint64_t needed = proof.memory(), free = available_memory(); needed > free) {
      throw SystemError(
          fmt::format("the proof needs {} MB of memory and {} MB are available; --up-to N needs less",
                      needed / 1'000'000 + 1, free / 1'000'000));
    }
    ProofRecord record = open_record();
    for (const TableId& table : order_) survives([&] { prove_table(proof, record, table); });
    record.remove();
  }

  void prove_table(Proof& proof, ProofRecord& record, const TableId& table) {
    const bool with_depths = !proof.sources(table, true).empty();
    const std::vector<const TableFile*> sources = proof.sources(table, with_depths);
    const std::uint64_t key = record.key(sources);
    if (sources.empty() || record.has(key)) {
      stage_entries_ -= entries(table);
      if (sources.empty()) return;
      report_.entries_resumed += entries(table);
    } else {
      const std::string activity = "proving " + file_name({table});
      const Differences differences =
          proof.prove(table, with_depths, [&](std::uint64_t done) { advance(done, activity); });
      if (differences.count != 0) {
        name_fault(table, differences);
      } else if (!record.add(key)) {
        options_.note("cannot write the record of the proof; if interrupted, it will start again from here");
      }
    }
    checked_[table] = with_depths ? Checked::values_and_depths : Checked::values;
    report_.entries_checked += entries(table);
  }

  void name_fault(const TableId& table, const Differences& differences) {
    std::optional<Fault> fault = entry_check_.check(table, differences.first);
    if (!fault) {
      throw SystemError(
          fmt::format("row {}, column {} of {} failed the proof, but passes when checked alone: suspect this "
                      "machine's memory",
                      differences.first.row, differences.first.column, folder_.path_of({table}).string()));
    }
    fault->wrong_entries = differences.count;
    report_.faults.push_back(*fault);
  }

  void report_table(const TableId& table, const TableFiles& files) {
    const TableHeader& header = files.values->header();
    const Checked checked = checked_[table];
    report_.tables.push_back({table, !header.has_blocks(), header.count, header.values_hash,
                              files.depths ? std::optional(files.depths->header().depths_hash) : std::nullopt,
                              checked});
    report_file(*files.values, header.values_hash);
    if (files.depths) report_file(*files.depths, files.depths->header().depths_hash);
    if (checked == Checked::values && is_cyclic(folder_.definition().rules, table.subspace))
      ++report_.open_to_cycles;
  }

  void report_file(const TableFile& file, std::uint64_t hash) {
    const FileId id{file.header().table, file.header().content};
    ++report_.files;
    report_.bytes += file.header().file_bytes();
    if (const auto expected = expected_hash(folder_, id); !expected) {
      ++report_.unpublished;
    } else if (*expected == hash) {
      ++report_.published;
    } else {
      report_.unlike_published.push_back(id);
    }
  }

  [[nodiscard]] Verdict verdict() const {
    if (!report_.damaged.empty() || !report_.faults.empty() || !report_.unlike_published.empty()) {
      return Verdict::failed;
    }
    if (!report_.gaps.empty()) return Verdict::gaps;
    if (report_.subspaces_present < report_.subspaces || report_.open_to_cycles > 0) return Verdict::partial;
    return options_.full ? Verdict::proved : Verdict::passed;
  }

  const Folder& folder_;
  const VerifyOptions& options_;
  Holdings holdings_;
  EntryCheck entry_check_;
  VerifyReport report_;
  std::map<TableId, Checked> checked_;
  std::vector<TableId> order_;
  std::mutex mutex_;
  double stage_start_ = 0;
  double stage_share_ = 0;
  std::uint64_t stage_entries_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace

VerifyReport verify(const Folder& folder, const VerifyOptions& options) {
  return Verifier(folder, options).run();
}

}  // namespace morris
