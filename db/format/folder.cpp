#include "db/format/folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "db/format/location.hpp"
#include "platform/paths.hpp"

namespace morris {
namespace {

/// Resolves a path in which ".." leads out of a folder that is not there. The system cannot follow such a
/// path, although a writer would make the folder.
std::filesystem::path followed(const std::filesystem::path& database) {
  const bool blocked = std::count(database.begin(), database.end(), "..") != 0 && !is_there(database);
  return blocked ? resolved(database) : database;
}

}  // namespace

std::string built_in_name(const Definition& game) {
  if (!game.built_in) return "";
  return game.rules.move_limit == 0 ? game.name
                                    : fmt::format("{}-limit-{}", game.name, game.rules.move_limit);
}

std::string folder_name(const Game& game) {
  return game.definition().built_in ? built_in_name(game.definition())
                                    : fmt::format("{}-{:016x}", game.name(), fingerprint(game));
}

std::vector<FileId> table_files_in(const std::filesystem::path& folder, std::error_code& error) {
  std::vector<FileId> files;
  for (const std::string& name : names_in(folder, error)) {
    if (const auto file = parse_file_name(name)) files.push_back(*file);
  }
  return files;
}

Folder::Location Folder::locate(const Game& game, const std::filesystem::path& database) {
  std::error_code ignored;
  const std::filesystem::path path = followed(database) / folder_name(game);
  const std::filesystem::path existing = nearest_existing(path);
  if (is_file(existing)) {
    throw InputError(fmt::format(
        "{} is a file, but a database is a folder, or a file whose name ends in .morris{}", existing.string(),
        parse_file_name(existing.filename().string()) ? ": give the folder that holds this table" : ""));
  }
  if (!is_folder(existing)) return {path, fmt::format("{} is not a folder", existing.string())};
  const std::filesystem::path parent = path.parent_path();
  if (existing == path || table_files_in(parent, ignored).empty()) return {path};

  // People give a game's own folder for the database. Any sound table in it says whose folder it is, or else
  // its name does.
  const std::unique_ptr<TableFile> table = any_table_in(parent);
  if (table ? table->header().fingerprint == morris::fingerprint(game)
            : resolved(parent).filename() == path.filename())
    return {parent};
  const std::optional<Game> owner = game_of_folder(parent);
  return {path, fmt::format("{} holds the tables of {}, not of {}: choose that game, or use its parent",
                            parent.string(), owner ? describe(*owner) : "another game", describe(game))};
}

const Folder& Folder::of(const Archive& archive) {
  const auto* folder = dynamic_cast<const Folder*>(&archive);
  if (folder == nullptr)
    throw InputError(
        fmt::format("{} is not a folder, so no table can be written to it", archive.path().string()));
  return *folder;
}

bool Folder::exists() const { return is_folder(path()); }

std::unique_ptr<Archive> Folder::sibling(const Game& game) const {
  return std::unique_ptr<Archive>(new Folder(game, Location{normal_path(path() / "..") / folder_name(game)}));
}

std::vector<FileId> Folder::list_files() const {
  std::error_code error;
  std::vector<FileId> files = table_files_in(path(), error);
  if (error) throw_system_error("list", path(), error);
  return files;
}

std::unique_ptr<ByteSource> Folder::open_source(const FileId& file) const {
  return open_file_source(path_of(file));
}

std::string Folder::explained(const std::string& message) const {
  return objection().empty() ? message : fmt::format("{} ({})", message, objection());
}

}  // namespace morris
