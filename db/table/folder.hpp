// One game's folder in a database: what its files are called, and whether they are what they claim.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "db/table/table_file.hpp"
#include "morris/game.hpp"
#include "solver/game/definition.hpp"

namespace morris {

/// As in "9-8-0-0.wins", ".losses", ".win-depths" and ".loss-depths".
std::string file_name(const FileId& file);

/// Cheap to copy, and safe to share between threads.
class Folder {
 public:
  /// `database` holds one folder per game. A user's game has its fingerprint in the folder's name, so that
  /// tables of different rules never meet.
  Folder(Game game, const std::filesystem::path& database);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Definition& definition() const { return game_.definition(); }
  [[nodiscard]] const Index& index() const { return *index_; }
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path path_of(const FileId& file) const { return path_ / file_name(file); }

  /// The files that are there by name, whatever they hold, ascending.
  [[nodiscard]] std::vector<FileId> list() const;

  /// Null if the file is not there. Throws DamagedTable if its header is bad or describes another table.
  [[nodiscard]] std::unique_ptr<TableFile> find(const FileId& file) const;
  /// As `find`, but throws MissingTable instead of returning null.
  [[nodiscard]] std::unique_ptr<TableFile> open(const FileId& file) const;
  [[nodiscard]] MissingTable missing(const FileId& file) const;

 private:
  Game game_;
  std::shared_ptr<const Index> index_;
  std::uint64_t fingerprint_;
  std::filesystem::path path_;
};

}  // namespace morris
