// What our own solves of the built-in games gave, from data/hashes/, data/sizes/ and data/endings/.
#pragma once

#include <optional>

#include "db/format/archive.hpp"

namespace morris {

/// The hash that the file must have. Empty for a user's game, and for a table whose hash is not listed.
std::optional<std::uint64_t> reference_hash(const Archive& archive, const FileId& file);

/// The bytes that the file took, in the built-in game of this name. Empty where that was not measured.
std::optional<std::uint64_t> reference_size(const std::string& game, const FileId& file);

/// The order that ranks the game's draws. Empty for a game whose order follows from its own tables.
std::optional<EndgameOrder> reference_endgames(const Archive& archive);

}  // namespace morris
