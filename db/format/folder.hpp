// One game's folder in a database on this machine: the only kind of archive that can be written to.
#pragma once

#include "db/format/archive.hpp"
#include "db/format/file_source.hpp"
#include "platform/folder_watch.hpp"

namespace morris {

/// What a built-in game's folder and reference lists are called, such as "achi" or "achi-limit-20". Empty for
/// a user's game.
std::string built_in_name(const Definition& game);

/// What any game's folder is called. A user's game has its fingerprint in the name, so that tables of
/// different rules never meet.
std::string folder_name(const Game& game);

/// The files in a folder that are named as tables are, in no order.
std::vector<FileId> table_files_in(const std::filesystem::path& folder, std::error_code& error);

class Folder final : public Archive {
 public:
  /// `database` holds one folder per game, or is this game's own. Throws InputError for a file.
  Folder(Game game, const std::filesystem::path& database)
      : Archive(std::move(game)), location_(locate(this->game(), database)) {}

  /// Throws InputError unless the archive is a folder.
  static const Folder& of(const Archive& archive);

  [[nodiscard]] const std::filesystem::path& path() const override { return location_.path; }
  /// Why no table may be written here, as inside another game's own folder. Empty if tables may be.
  [[nodiscard]] const std::string& objection() const { return location_.objection; }

  [[nodiscard]] std::uint32_t version(bool exact) const override { return watch_.version(exact); }
  /// Changes the version at once, for a writer that knows that it has changed the folder.
  void note_change() const { watch_.note_change(); }
  [[nodiscard]] bool exists() const override;
  [[nodiscard]] std::unique_ptr<Archive> sibling(const Game& game) const override;

 private:
  struct Location {
    std::filesystem::path path;
    std::string objection;
  };

  static Location locate(const Game& game, const std::filesystem::path& database);
  Folder(Game game, Location location) : Archive(std::move(game)), location_(std::move(location)) {}

  [[nodiscard]] std::vector<FileId> list_files() const override;
  [[nodiscard]] std::unique_ptr<ByteSource> open_source(const FileId& file) const override;
  [[nodiscard]] std::string explained(const std::string& message) const override;

  Location location_;
  mutable FolderWatch watch_{location_.path};
};

}  // namespace morris
