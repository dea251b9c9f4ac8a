// Ways to look at a whole database.
#pragma once

#include <map>

#include "db/generate/selection.hpp"
#include "db/table/expected.hpp"
#include "morris/database.hpp"

namespace morris::test {

inline std::vector<FileId> whole_game(const Game& game, Depths depths = Depths::all) {
  return files_of(game.definition(), game.subspaces(), depths);
}

/// The hash of each file, by name. Throws if one is damaged.
inline std::map<std::string, std::uint64_t> hashes_in(const Folder& folder) {
  std::map<std::string, std::uint64_t> hashes;
  for (const FileId& id : folder.list()) {
    const auto file = folder.open(id);
    file->check();
    hashes[file_name(id)] = content_hash(file->header());
  }
  return hashes;
}

/// One position of each symmetry class, with its value.
inline std::vector<std::pair<Position, Value>> values_in(const Database& database,
                                                         const std::vector<Subspace>& subspaces) {
  std::vector<std::pair<Position, Value>> values;
  for (const Subspace& subspace : subspaces) {
    database.walk(subspace, [&](const Position& position, const Value& value) {
      values.emplace_back(position, value);
      return true;
    });
  }
  return values;
}

inline void copy_database(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::copy(from, to, std::filesystem::copy_options::recursive);
}

}  // namespace morris::test
