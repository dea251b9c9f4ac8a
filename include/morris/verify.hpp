// Checks a database: by sample, by proof, or against Malom's tables.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "morris/ranks.hpp"
#include "morris/solve.hpp"

namespace morris {

struct VerifyOptions {
  /// Prove every entry from the rules.
  bool full = false;
  /// Check only the subspaces with empty hands, and at most so many pieces a side.
  std::optional<int> up_to;
  /// Entries of each table to derive again, when not `full`.
  std::uint64_t sample = 100;
  std::uint64_t seed = 1;
  /// The folder in which an unfinished proof is remembered. Empty for none.
  std::filesystem::path records;
  /// Forget an unfinished proof, instead of resuming it.
  bool fresh = false;
};

/// How far a table's entries were derived from the positions after their moves.
enum class Checked : std::uint8_t { nothing, sample, values, values_and_depths, ranks };

struct TableReport {
  /// The name of its file of values, such as "9-8-0-0.wins".
  std::string name;
  bool left_out = false;
  /// Positions marked, up to symmetry.
  std::uint64_t count = 0;
  std::uint64_t values_hash = 0;
  /// The hash of its depths, or of the ranks of draws.
  std::optional<std::uint64_t> depths_hash;
  Checked checked = Checked::nothing;
};

struct Problem {
  enum class Kind : std::uint8_t {
    damaged,
    /// Entries do not follow from their moves.
    wrong,
    unlike_reference,
    /// A file is not there, although a file that is made with it or from it is.
    missing,
  };

  Kind kind = Kind::damaged;
  std::filesystem::path file;
  /// Damaged: the error. Wrong: the position of the first wrong entry. Missing: the file that needs it.
  std::string detail;
  /// Wrong: what the table says of that position, what its moves say, and the number of wrong entries.
  std::string stored;
  std::string derived;
  std::uint64_t entries = 0;
};

enum class Verdict : std::uint8_t {
  /// Something is damaged or wrong.
  failed,
  /// Files have been lost.
  incomplete,
  /// No fault was found, but the check covers less than was asked for.
  partial,
  /// All is there, and has passed the checksums and the sample.
  passed,
  /// Every value, and every depth and rank that is held, is proved.
  proved,
};
inline constexpr std::array<std::string_view, 5> verdict_names = {"failed", "incomplete", "partial", "passed",
                                                                  "proved"};

struct VerifyReport {
  Verdict verdict = Verdict::failed;
  /// The problems come by kind. The wrong tables begin at the end of the game, nearest the cause.
  std::vector<Problem> problems;
  /// The solve that mends the problems, if one can.
  std::optional<Remedy> remedy;
  /// The value of the game. Only a database without fault or gap has one to cite.
  std::optional<Value> start;
  /// The tables that are sound.
  std::vector<TableReport> tables;

  /// The subspaces that were asked for, and those of them with both tables of values.
  std::uint64_t subspaces = 0;
  std::uint64_t subspaces_present = 0;
  /// The positions of the sound subspaces, up to symmetry.
  std::uint64_t positions = 0;
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;

  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  /// The files that have their reference hash, and those for which there is none.
  std::uint64_t files_like_reference = 0;
  std::uint64_t files_without_reference = 0;

  std::uint64_t entries_checked = 0;
  /// The checked entries that an interrupted run had proved.
  std::uint64_t entries_resumed = 0;
  /// Tables where play can go round in circles, and which were checked without depths.
  std::uint64_t open_to_cycles = 0;
};

/// Changes nothing in the database. Throws MissingTable if it has no table to check.
VerifyReport verify(const Database& database, const VerifyOptions& options = {}, const Job& job = {});

/// One of the tables of Malom, the solver of Gábor E. Gévay and Gábor Danner, beside ours.
struct MalomComparison {
  struct Difference {
    Position position;
    /// The two values have a `rank` only where it is the ranks of a draw that differ.
    Value ours;
    Value theirs;
  };

  std::filesystem::path file;
  Subspace subspace;
  /// Set if our table is not solved, so that nothing was compared.
  std::optional<MissingTable> missing;
  std::uint64_t values = 0;
  std::uint64_t depths = 0;
  std::uint64_t differences = 0;
  std::optional<Difference> first;
  /// The ranks that were compared, which are none where ours are not stored.
  std::uint64_t ranks = 0;
};

/// Calls `visit` for each of the game's .sec2 tables in `directory`, or else in one folder within it. Throws
/// InputError if one cannot be read, or if Malom does not play the game.
void compare_with_malom(const Database& database, const std::filesystem::path& directory,
                        const std::function<void(const MalomComparison&)>& visit, const Job& job = {});

}  // namespace morris
