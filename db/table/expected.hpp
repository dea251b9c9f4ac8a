// The published hashes of the built-in games' tables, from data/hashes/.
#pragma once

#include <optional>

#include "db/table/folder.hpp"

namespace morris {

/// The hash of the file's own content: of its values, or of its depths.
inline std::uint64_t content_hash(const TableHeader& header) {
  return header.content == Content::values ? header.values_hash : header.depths_hash;
}

/// Empty for a user's game, and for a table whose hash is not published.
std::optional<std::uint64_t> expected_hash(const Folder& folder, const FileId& file);

}  // namespace morris
