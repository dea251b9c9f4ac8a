#include "db/format/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "db/format/location.hpp"
#include "morris/stats.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// By `Content`, and then by `Marks`.
constexpr std::array<std::array<std::string_view, all_marks.size()>, all_contents.size()> extensions = {
    {{".wins", ".losses", ".draws", ".slow"}, {".win-depths", ".loss-depths", ".ranks", ".slow-distances"}}};

/// Python's paths make one slash of the two.
bool is_url(std::string_view text) {
  const std::string_view scheme = text.substr(0, text.find(":/"));
  const auto in_scheme = [](unsigned char c) { return std::isalnum(c) != 0 || c == '+' || c == '-'; };
  return scheme.size() > 1 && scheme.size() < text.size() && std::ranges::all_of(scheme, in_scheme);
}

/// The system cannot follow ".." out of a folder that is not there, although a writer would make it.
std::filesystem::path followed(const std::filesystem::path& database) {
  std::error_code ignored;
  const bool blocked =
      std::count(database.begin(), database.end(), "..") != 0 && !std::filesystem::exists(database, ignored);
  return blocked ? resolved(database) : database;
}

bool belongs_to(const Definition& game, const FileId& file) {
  if (file.table.guides())
    return is_playable(game, file.table.subspace) && may_have_guide(game.rules, file.table.subspace);
  return is_playable(game, file.table.subspace) && (!file.table.draws() || has_ranks(game.rules)) &&
         file.content <= content_for(game.rules, file.table, Content::depths);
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

std::string file_name(const FileId& file) {
  return to_text(file.table.subspace)
      .append(extensions[static_cast<int>(file.content)][static_cast<int>(file.table.marks)]);
}

std::optional<FileId> parse_file_name(std::string_view name) {
  std::string_view rest = name;
  const std::optional<Subspace> subspace = take_subspace(rest);
  if (!subspace) return std::nullopt;
  for (const Content content : all_contents) {
    for (const Marks marks : all_marks) {
      if (const FileId file{{*subspace, marks}, content}; file_name(file) == name) return file;
    }
  }
  return std::nullopt;
}

std::vector<FileId> table_files_in(const std::filesystem::path& folder, std::error_code& error) {
  std::vector<FileId> files;
  for (std::filesystem::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (const auto file = parse_file_name(entry->path().filename().native())) files.push_back(*file);
  }
  return files;
}

Folder::Folder(Game game, const std::filesystem::path& database)
    : game_(std::move(game)),
      index_(std::make_shared<Index>(definition().board)),
      fingerprint_(morris::fingerprint(game_)),
      path_(followed(database) / folder_name(game_)) {
  if (is_url(database.native())) {
    throw InputError(fmt::format("{} is a URL, but a database is a folder on this machine: download it first",
                                 database.string()));
  }
  std::error_code ignored;
  const std::filesystem::path existing = nearest_existing(path_);
  if (std::filesystem::is_regular_file(existing, ignored)) {
    throw InputError(fmt::format(
        "{} is a file, but a database is a folder{}", existing.string(),
        parse_file_name(existing.filename().native()) ? ": give the one that holds this table" : ""));
  }
  if (!std::filesystem::is_directory(existing, ignored)) {
    objection_ = fmt::format("{} is not a folder", existing.string());
  } else if (existing != path_) {
    notice_tables_in(path_.parent_path());
  }
}

// People give the game's own folder for the database. Any sound table says whose it is, or else its
// name.
void Folder::notice_tables_in(const std::filesystem::path& database) {
  if (std::error_code ignored; table_files_in(database, ignored).empty()) return;
  const std::unique_ptr<TableFile> table = any_table_in(database);
  if (table ? table->header().fingerprint == fingerprint_
            : resolved(database).filename() == path_.filename()) {
    path_ = database;
    return;
  }
  const std::optional<Game> owner = game_of_folder(database);
  objection_ = fmt::format("{} holds the tables of {}, not of {}: choose that game, or use its parent",
                           database.string(), owner ? describe(*owner) : "another game", describe(game_));
}

std::string Folder::with_objection(const std::string& message) const {
  return objection_.empty() ? message : fmt::format("{} ({})", message, objection_);
}

std::vector<FileId> Folder::list() const {
  std::error_code error;
  std::vector<FileId> files = table_files_in(path_, error);
  std::erase_if(files, [&](const FileId& file) { return !belongs_to(definition(), file); });
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
    throw SystemError(fmt::format("cannot list {}: {}", path_.string(), error.message()));
  }
  std::ranges::sort(files);
  return files;
}

std::unique_ptr<TableFile> Folder::find(const FileId& file) const {
  auto table = belongs_to(definition(), file) ? TableFile::open(path_of(file)) : nullptr;
  if (!table) return nullptr;
  const TableHeader& header = table->header();
  if (header.fingerprint != fingerprint_) {
    throw DamagedTable(table->path(),
                       fmt::format("it was solved under other rules than those of {}", describe(game_)));
  }
  if (const FileId held{header.table, header.content}; held != file) {
    throw DamagedTable(table->path(), fmt::format("it holds another table, {}", file_name(held)));
  }
  const TableShape shape = shape_of(*index_, file.table);
  if (header.blocking.shape.rows != shape.rows || header.blocking.shape.columns != shape.columns) {
    throw DamagedTable(table->path(), "its rows and columns are not those of its subspace");
  }
  return table;
}

std::unique_ptr<TableFile> Folder::open(const FileId& file) const {
  auto table = find(file);
  if (!table) throw missing(file);
  return table;
}

Unsolved Folder::missing(const FileId& file) const {
  return missing(file, {file.table.subspace}, extras_with(file));
}

Unsolved Folder::missing(const FileId& file, std::vector<Subspace> needed, Extras extras) const {
  return {file.table.subspace,
          with_objection(fmt::format("the table {} is not there", path_of(file).string())), std::move(needed),
          extras};
}

Unsolved Folder::nothing_solved(std::vector<Subspace> needed) const {
  const Subspace first = roots_among(definition(), needed).front();
  return {first, with_objection("nothing is solved in " + path_.string()), std::move(needed), {}};
}

}  // namespace morris
