// What a folder holds, what is damaged, and what has been lost from it.
#pragma once

#include <functional>
#include <map>

#include "db/format/folder.hpp"

namespace morris {

/// A file that is not there, although one that is made with it or from it is.
struct Gap {
  FileId missing;
  FileId needed_by;
};

struct Inventory {
  /// Ascending. Each is in one of the three maps below.
  std::vector<FileId> files;
  std::map<FileId, TableHeader> sound;
  std::map<FileId, DamagedTable> damaged;
  std::map<FileId, NewerTable> newer;
  /// Of each file with blocks whose header can be read, damaged or not: readers still use the rest of it.
  std::map<FileId, Blocking> blockings;

  [[nodiscard]] const TableHeader* find(const FileId& file) const;
  [[nodiscard]] bool has_blocks(const FileId& file) const;
  /// Whether both files of the table have blocks.
  [[nodiscard]] bool stores_whole(const TableId& table) const;
  /// Whether both tables of the subspace have that content.
  [[nodiscard]] bool has(const Subspace& subspace, Content content) const;
  [[nodiscard]] bool has_ranks(const Subspace& subspace) const;
  [[nodiscard]] std::uint64_t bytes() const;
  [[nodiscard]] bool is_packed() const;
  /// Whether it has any guide.
  [[nodiscard]] bool is_for_play() const;
  [[nodiscard]] std::vector<Gap> gaps(const Definition& game) const;
};

struct ScanOptions {
  /// Only the moving phase with at most so many pieces a side.
  std::optional<int> up_to;
  /// Whether a table of a built-in game that lacks its reference hash counts as damaged.
  bool hold_to_reference = true;
  /// Picks the files of which every byte is read. Of the others, only the header is.
  std::function<bool(const FileId&)> check_blocks = [](const FileId&) { return false; };
};

Inventory take_inventory(const Folder& folder, const ScanOptions& options = {});

}  // namespace morris
