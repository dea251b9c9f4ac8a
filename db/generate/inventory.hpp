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
  [[nodiscard]] std::uint64_t bytes() const {
    std::uint64_t total = 0;
    for (const auto& [file, header] : sound) total += header.file_bytes();
    return total;
  }
  [[nodiscard]] bool is_packed() const {
    return std::ranges::any_of(sound, [](const auto& file) { return !file.second.has_blocks(); });
  }
};

/// Reads the header of every file, and every byte of those that `check_blocks` picks. A table of a built-in
/// game that lacks its published hash counts as damaged. Throws NewerTable for a file from a later release,
/// since nothing may be planned over it.
Inventory take_inventory(
    const Folder& folder,
    const std::function<bool(const FileId&)>& check_blocks = [](const FileId&) { return false; });

}  // namespace morris
