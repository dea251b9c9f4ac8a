// Checks a database, by sample or by proof, and says how far the check reaches.
#pragma once

#include <functional>

#include "db/verify/entry_check.hpp"
#include "db/verify/holdings.hpp"

namespace morris {

struct VerifyOptions {
  bool full = false;
  std::optional<int> up_to;
  /// Entries of each table to re-derive, when not `full`.
  std::uint64_t sample = 100;
  std::uint64_t seed = 1;
  /// Where an unfinished proof is remembered. Empty for nowhere.
  std::filesystem::path records;
  /// Forget an unfinished proof, instead of resuming it.
  bool fresh = false;
  std::string version;

  /// The share of the work that is done. Called from any thread.
  std::function<void(double, std::string_view)> progress = [](double, std::string_view) {};
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

/// How far a table's entries were derived from its children.
enum class Checked : std::uint8_t { nothing, sample, values, values_and_depths };

struct TableReport {
  TableId table;
  bool left_out = false;
  /// Positions marked, up to symmetry.
  std::uint64_t count = 0;
  std::uint64_t values_hash = 0;
  std::optional<std::uint64_t> depths_hash;
  Checked checked = Checked::nothing;
};

enum class Verdict : std::uint8_t {
  /// Something is damaged or wrong.
  failed,
  /// Files have been lost.
  gaps,
  /// No fault was found, but the check covers less than the whole scope.
  partial,
  /// The whole scope is there, and has passed the checksums and the sample.
  passed,
  /// Every value of the scope, and every depth that is held, is proved.
  proved,
};

struct VerifyReport {
  Verdict verdict = Verdict::failed;
  /// The sound ones, ascending.
  std::vector<TableReport> tables;
  std::vector<DamagedTable> damaged;
  std::vector<Fault> faults;
  std::vector<Gap> gaps;

  /// The subspaces of the game, or of `up_to`, and those of them with both tables of values.
  std::size_t subspaces = 0;
  std::size_t subspaces_present = 0;
  std::size_t files = 0;
  std::uint64_t bytes = 0;

  /// Files whose hash is the published one, and those for which none is published.
  std::size_t published = 0;
  std::size_t unpublished = 0;
  std::vector<FileId> unlike_published;

  std::uint64_t entries_checked = 0;
  /// Of those, the ones that an interrupted run had proved.
  std::uint64_t entries_resumed = 0;
  /// Tables where play can go round in circles, and which were checked without depths.
  std::size_t open_to_cycles = 0;
};

/// A folder without tables throws MissingTable. Changes nothing in the folder.
VerifyReport verify(const Folder& folder, const VerifyOptions& options);

}  // namespace morris
