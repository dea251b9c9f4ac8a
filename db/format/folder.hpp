// One game's folder in a database: what its files are called, and whether they are what they claim.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "db/format/table_file.hpp"
#include "morris/solve.hpp"
#include "solver/game/definition.hpp"

namespace morris {

/// What a built-in game's folder and reference lists are called, such as "achi" or "achi-limit-20". Empty for
/// a user's game.
std::string built_in_name(const Definition& game);

/// What any game's folder is called.
std::string folder_name(const Game& game);

/// As in "9-8-0-0.wins", ".losses", ".draws", ".win-depths", ".loss-depths" and ".ranks". A guide's are
/// ".slow" and ".slow-distances".
std::string file_name(const FileId& file);

/// The reverse. Empty for any other name.
std::optional<FileId> parse_file_name(std::string_view name);

/// The files that are named as tables are, in no order.
std::vector<FileId> table_files_in(const std::filesystem::path& folder, std::error_code& error);

/// What a database holds besides its values.
struct Extras {
  Depths depths = Depths::none;
  bool ranks = false;
  /// Depths or guides, whichever there are, wherever a winner could otherwise go round in circles.
  bool progress = false;

  auto operator<=>(const Extras&) const = default;
};

/// The least that includes the file.
constexpr Extras extras_with(const FileId& file) {
  const bool depths = file.content == Content::depths && !file.table.draws();
  return {depths ? Depths::all : Depths::none, file.table.draws()};
}

/// A missing table, with all that the failed call needs: a remedy for the one table might not be enough.
class Unsolved : public MissingTable {
 public:
  Unsolved(Subspace missed, const std::string& message, std::vector<Subspace> needed, Extras extras)
      : MissingTable(missed, message),
        needed_(std::make_shared<const std::vector<Subspace>>(std::move(needed))),
        extras_(extras) {}

  [[nodiscard]] const std::vector<Subspace>& needed() const { return *needed_; }
  [[nodiscard]] Extras extras() const { return extras_; }

 private:
  // Shared, so that copying the exception cannot throw.
  std::shared_ptr<const std::vector<Subspace>> needed_;
  Extras extras_;
};

/// Cheap to copy, and safe to share between threads.
class Folder {
 public:
  /// `database` holds one folder per game, or is this game's own. A user's game has its fingerprint in the
  /// folder's name, so that tables of different rules never meet. Throws InputError for a URL or a file.
  Folder(Game game, const std::filesystem::path& database);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Definition& definition() const { return game_.definition(); }
  [[nodiscard]] const Index& index() const { return *index_; }
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path path_of(const FileId& file) const { return path_ / file_name(file); }

  /// Why no table may be written here, as inside another game's own folder. Empty if tables may be.
  [[nodiscard]] const std::string& objection() const { return objection_; }

  /// The files that are there by name, whatever they hold, ascending.
  [[nodiscard]] std::vector<FileId> list() const;

  /// Null if the file is not there, or is none that the game has. Throws DamagedTable if its header is bad or
  /// describes another table.
  [[nodiscard]] std::unique_ptr<TableFile> find(const FileId& file) const;
  /// As `find`, but throws MissingTable instead of returning null.
  [[nodiscard]] std::unique_ptr<TableFile> open(const FileId& file) const;
  [[nodiscard]] Unsolved missing(const FileId& file) const;
  [[nodiscard]] Unsolved missing(const FileId& file, std::vector<Subspace> needed, Extras extras) const;
  /// For a call that has found none of the `needed` subspaces, which are ascending.
  [[nodiscard]] Unsolved nothing_solved(std::vector<Subspace> needed) const;

 private:
  void notice_tables_in(const std::filesystem::path& database);
  [[nodiscard]] std::string with_objection(const std::string& message) const;

  Game game_;
  std::shared_ptr<const Index> index_;
  std::uint64_t fingerprint_;
  std::filesystem::path path_;
  std::string objection_;
};

}  // namespace morris
