// What a folder holds.
#pragma once

#include <functional>
#include <map>

#include "db/table/folder.hpp"

namespace morris {

struct Inventory {
  std::map<FileId, TableHeader> sound;
  std::map<FileId, DamagedTable> damaged;

  [[nodiscard]] const TableHeader* find(const FileId& file) const {
    const auto found = sound.find(file);
    return found == sound.end() ? nullptr : &found->second;
  }
  [[nodiscard]] bool has_blocks(const FileId& file) const {
    return find(file) != nullptr && find(file)->has_blocks();
  }
};

/// Reads the header of every file, and every byte of those that `check_blocks` picks. A table of a built-in
/// game that lacks its published hash counts as damaged. Throws NewerTable if it picks a file from a later
/// release.
Inventory take_inventory(const Folder& folder, const std::function<bool(const FileId&)>& check_blocks);

}  // namespace morris
