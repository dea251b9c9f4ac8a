// Writes tables as one file.
#pragma once

#include "db/format/archive.hpp"

namespace morris {

/// Writes the archive's `files`, and syncs the result. The same files always give the same bytes.
void write_bundle(const Archive& source, const std::vector<FileId>& files, const std::filesystem::path& path);

/// Throws InputError if a bundle of this game would take the place of anything but another one.
void check_replaceable(const std::filesystem::path& path, const Game& game);

}  // namespace morris
