// Databases made without the solver, in which any entry can be altered under valid checksums and hashes.
#pragma once

#include <functional>
#include <map>

#include "db/format/folder.hpp"
#include "tests/reference/reference_solver.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {

/// A game on a board of ten points, with `switches` such as `"pieces": 4, "flying": 3`.
std::string small_game_json(const std::string& switches);

class ReferenceDatabase {
 public:
  /// Writes the whole game, as the reference solver values it. `game` is a built-in name, or JSON.
  explicit ReferenceDatabase(const std::string& game, bool depths = true);

  [[nodiscard]] const Folder& folder() const { return folder_; }
  [[nodiscard]] Database open() const {
    return Database(folder_.game(), scratch_.path(), std::size_t{1} << 20);
  }
  [[nodiscard]] const ReferenceSolver& reference() const { return reference_; }
  /// The arguments, with `--game` and `--db` added for this database.
  [[nodiscard]] std::vector<std::string> command(std::vector<std::string> arguments) const;

  /// Gives the position this value, in each of its entries, and rewrites its subspace.
  void plant(const Sides& sides, const Value& value);
  /// The depth of each entry, or -1. `write` stores the changes.
  std::vector<int>& depths(const TableId& table) { return tables_.at(table); }

  void write(const TableId& table, Storage storage = Storage::stored) const;
  /// Alters what both files of a table say about it.
  void misdescribe(const TableId& table, const std::function<void(TableHeader&, Sections&)>& edit) const;

 private:
  Scratch scratch_;
  std::string game_argument_;
  Folder folder_;
  ReferenceSolver reference_;
  bool with_depths_;
  std::map<TableId, std::vector<int>> tables_;
};

}  // namespace morris::test
