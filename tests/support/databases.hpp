// Ways to look at a whole database.
#pragma once

#include <map>
#include <set>

#include "db/format/folder.hpp"
#include "db/format/reference.hpp"
#include "db/generate/file_sets.hpp"
#include "morris/database.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {

/// Every playable subspace, so that unequal hands are covered too.
inline std::vector<Subspace> any_hands(const Game& game) {
  std::vector<Subspace> starts;
  const int pieces = game.definition().rules.pieces;
  for (int mover = 0; mover <= pieces; ++mover) {
    for (int other = 0; other <= pieces; ++other) {
      for (int hands = 0; hands < (pieces + 1) * (pieces + 1); ++hands) {
        const Subspace subspace{mover, other, hands / (pieces + 1), hands % (pieces + 1)};
        if (is_playable(game.definition(), subspace)) starts.push_back(subspace);
      }
    }
  }
  return starts;
}

/// The options that solve these subspaces.
inline SolveOptions covering(const Game& game, const std::vector<Subspace>& subspaces, Depths depths) {
  SolveOptions options{.depths = depths};
  for (const Subspace& subspace : subspaces) {
    if (const auto position = position_in(game, subspace)) options.positions.push_back(*position);
  }
  return options;
}

/// The names of the files that have blocks.
inline std::set<std::string> stored_in(const Folder& folder) {
  std::set<std::string> names;
  for (const FileId& file : folder.list()) {
    if (folder.open(file)->header().has_blocks()) names.insert(file_name(file));
  }
  return names;
}

/// Spoils the first block of a file, and leaves its header sound. A file without blocks loses its sections.
inline void damage(const std::filesystem::path& file) {
  std::string content = read_file(file);
  content[header_bytes + 9] ^= 1;
  write_file(file, content);
}

/// The hash of each file, by name. Throws if one is damaged.
inline std::map<std::string, std::uint64_t> hashes_in(const Folder& folder) {
  std::map<std::string, std::uint64_t> hashes;
  for (const FileId& id : folder.list()) {
    const auto file = folder.open(id);
    file->check();
    hashes[file_name(id)] = file->header().hash();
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
  // MinGW's recursive copy takes any two folders on one disk for the same.
  std::filesystem::create_directories(to);
  for (const auto& entry : std::filesystem::directory_iterator(from)) {
    const std::filesystem::path copy = to / entry.path().filename();
    entry.is_directory() ? copy_database(entry.path(), copy) : write_file(copy, read_file(entry.path()));
  }
}

}  // namespace morris::test
