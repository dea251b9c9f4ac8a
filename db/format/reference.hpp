// What our own solves of the built-in games gave, from data/hashes/, data/sizes/ and data/endings/.
#pragma once

#include <optional>

#include "db/format/folder.hpp"

namespace morris {

/// Empty for a user's game, and for a table that has none.
std::optional<std::uint64_t> reference_hash(const Folder& folder, const FileId& file);

/// The bytes that the file took, in the built-in game of this name. Empty where that was not measured.
std::optional<std::uint64_t> reference_size(const std::string& game, const FileId& file);

/// Empty for a game whose order follows from its own tables.
std::optional<EndingOrder> reference_endings(const Folder& folder);

}  // namespace morris
