// The game, the database and the other choices that every command takes from its options.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "morris/database.hpp"

namespace morris {

struct Context {
  Game game;
  /// The database's folder, bundle or URL. Empty if neither `--db` nor the environment names one.
  std::optional<std::filesystem::path> directory;
  /// The arguments of `--game` and `--db` that choose the same game and database from any folder. Each is
  /// empty where the default does that.
  std::string game_argument;
  std::string directory_argument;
  /// The argument of `--encoding`. Empty if there is none.
  std::string encoding;
  /// How to call the program, from any folder.
  std::string program = "morris";
  /// The argument of `--threads`. 0 if there is none.
  int threads = 0;
  /// The argument of `--move-limit`, which `game` has already. 0 if there is none.
  int move_limit = 0;

  /// This context as it would be if `--move-limit` had been given. With 0 the game has no limit at all.
  [[nodiscard]] Context with_move_limit(int plies) const;

  /// The database, for a command that may get by without tables. With no folder, it has no tables.
  [[nodiscard]] Database open(std::size_t cache_bytes = Database::default_cache_bytes) const;
  /// The database, for a command that needs tables. Throws InputError if there is no folder.
  [[nodiscard]] Database open_required(std::size_t cache_bytes = 0) const;
};

std::string no_directory_message();

/// Takes the arguments of `--game`, `--db` and `--encoding`, and how the program was called. A bundle or a
/// game's own folder stands for that game: as `--game`, and as `--db` where there is no `--game`.
Context make_context(const std::optional<std::string>& game, const std::optional<std::string>& directory,
                     const std::string& encoding, const std::string& program);

}  // namespace morris
