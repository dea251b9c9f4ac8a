// Small databases for tests.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace morris::test {

/// A built-in game's database, whole or as `--up-to` makes it. It is solved once per process, so leave it as
/// it is.
std::filesystem::path solved_database(const std::string& game, std::optional<int> up_to = {},
                                      bool depths = true);

/// The same, with depths and ranks.
std::filesystem::path ranked_database(const std::string& game, std::optional<int> up_to = {});

}  // namespace morris::test
