// What the options that every command shares have chosen.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "morris/database.hpp"

namespace morris {

struct Context {
  Game game;
  /// Empty if neither `--db` nor the environment names one.
  std::optional<std::filesystem::path> directory;
  /// What makes a command choose the same game and database, from any folder. Empty where the default does.
  std::string game_argument;
  std::string directory_argument;
  /// How to call the program, from any folder.
  std::string program = "morris";
  /// 0 for the default.
  int threads = 0;
  /// The argument of `--move-limit`, which `game` has already. 0 if there is none.
  int move_limit = 0;

  /// The same, as if `--move-limit` had been given. With 0 the game has no limit at all.
  [[nodiscard]] Context with_move_limit(int plies) const;

  /// For a command that may get by without tables. With no folder, it is a database that has none.
  [[nodiscard]] Database open(std::size_t cache_bytes = Database::default_cache_bytes) const;
  /// For one that cannot. Throws InputError if there is no folder.
  [[nodiscard]] Database open_required(std::size_t cache_bytes = 0) const;
};

inline constexpr const char* no_directory_message =
    "no folder for the database: give --db, or set MORRIS_DB or HOME";

/// The arguments of `--game` and `--db`, and how the program was called. A game's own folder stands for that
/// game: as `--game`, and as `--db` where there is no `--game`.
Context make_context(const std::optional<std::string>& game, const std::optional<std::string>& directory,
                     const std::string& program);

}  // namespace morris
