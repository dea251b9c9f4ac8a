#include "db/table/folder.hpp"

#include <fmt/core.h>

#include <charconv>

#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

std::optional<FileId> parse_file_name(const std::string& name) {
  FileId file;
  Subspace& subspace = file.table.subspace;
  const char* next = name.data();
  const char* end = next + name.size();
  for (int* pieces : {&subspace.mover, &subspace.other, &subspace.mover_hand, &subspace.other_hand}) {
    next = std::from_chars(next, end, *pieces).ptr;
    if (next++ == end) return std::nullopt;
  }
  for (const Marks marks : {Marks::wins, Marks::losses}) {
    for (const Content content : {Content::values, Content::depths}) {
      file.table.marks = marks;
      file.content = content;
      if (file_name(file) == name) return file;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string file_name(const FileId& file) {
  const char* values = file.table.wins() ? ".wins" : ".losses";
  const char* depths = file.table.wins() ? ".win-depths" : ".loss-depths";
  return to_string(file.table.subspace) + (file.content == Content::values ? values : depths);
}

Folder::Folder(Game game, const std::filesystem::path& database)
    : game_(std::move(game)),
      index_(std::make_shared<Index>(definition().board)),
      fingerprint_(morris::fingerprint(definition())),
      path_(database /
            (definition().built_in ? game_.name() : fmt::format("{}-{:016x}", game_.name(), fingerprint_))) {}

std::vector<FileId> Folder::list() const {
  std::vector<FileId> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(path_, error); !error && entry != end(entry);
       entry.increment(error)) {
    const auto file = parse_file_name(entry->path().filename());
    if (file && is_playable(definition(), file->table.subspace)) files.push_back(*file);
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
    throw SystemError(fmt::format("cannot list {}: {}", path_.string(), error.message()));
  }
  std::ranges::sort(files);
  return files;
}

std::unique_ptr<TableFile> Folder::find(const FileId& file) const {
  auto table = TableFile::open(path_of(file));
  if (!table) return nullptr;
  const TableHeader& header = table->header();
  if (header.fingerprint != fingerprint_) {
    throw DamagedTable(table->path(),
                       fmt::format("it was solved under other rules than those of {}", game_.title()));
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

MissingTable Folder::missing(const FileId& file) const {
  return {file.table.subspace, fmt::format("the table {} is not there", path_of(file).string())};
}

}  // namespace morris
