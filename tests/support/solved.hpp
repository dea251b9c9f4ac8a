// Small databases for tests.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "morris/database.hpp"

namespace morris::test {

/// A built-in game's database, whole or as `--up-to` makes it. It is solved once per process, so leave it as
/// it is.
std::filesystem::path solved_database(const std::string& game, std::optional<int> up_to = {},
                                      bool depths = true);

inline Database opened(const std::string& game, std::optional<int> up_to = {}, bool depths = true) {
  return Database(Game::built_in(game), solved_database(game, up_to, depths));
}

/// A built-in game's database with depths and ranks, also solved once per process.
std::filesystem::path ranked_database(const std::string& game, std::optional<int> up_to = {});

}  // namespace morris::test
