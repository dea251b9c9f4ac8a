// Several games within one budget of memory.
#pragma once

#include "morris/database.hpp"

namespace morris {

/// As `Database(game, directory)`, but it keeps its blocks in the cache of `other`, which it may outlive.
Database open_with_cache_of(const Database& other, Game game, const std::filesystem::path& directory);

}  // namespace morris
