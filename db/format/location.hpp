// Where a database is, and whose tables a folder holds.
#pragma once

#include <filesystem>
#include <memory>

#include "db/format/table_file.hpp"
#include "morris/game.hpp"

namespace morris {

inline constexpr std::string_view bundle_extension = ".morris";

/// Whether `inner` is the folder `outer` or lies beneath it, by whatever names they go.
bool lies_within(const std::filesystem::path& inner, const std::filesystem::path& outer);

/// Any table that lies in the folder itself and whose header and rules are sound. Null if there is none.
std::unique_ptr<TableFile> any_table_in(const std::filesystem::path& folder);

/// The part of `game_of_tables` that reads a folder.
std::optional<Game> game_of_folder(const std::filesystem::path& folder);

/// The built-in game that has the same rules, under the same move limit, or else the game itself.
Game built_in_if_same(const Game& game);

}  // namespace morris
