#include "tools/cli/arguments/context.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/files.hpp"
#include "morris/rules.hpp"
#include "morris/stats.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"

namespace morris {
namespace {

namespace fs = std::filesystem;

std::string from_any_folder(const fs::path& path) {
  return (path.is_absolute() || is_url(path) ? path : resolved(path)).string();
}

std::optional<fs::path> default_directory() {
  try {
    return Database::default_directory();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Chooses the game whose bundle or own folder this is. False if it is no game's.
bool choose_by_tables(Context& context, const fs::path& tables) {
  const std::optional<Game> game = game_of_tables(tables);
  if (!game) return false;
  context.game = *game;
  const bool built_in = is_built_in(game->with_move_limit(0));
  context.game_argument = built_in ? game->name() : from_any_folder(tables);
  context.move_limit = built_in ? rules_of(*game).move_limit : 0;
  return true;
}

}  // namespace

Context Context::with_move_limit(int plies) const {
  Context limited = *this;
  limited.game = game.with_move_limit(plies);
  limited.move_limit = plies;
  return limited;
}

Database Context::open(std::size_t cache_bytes) const {
  return Database(game, directory.value_or(null_device()), cache_bytes);
}

Database Context::open_required(std::size_t cache_bytes) const {
  if (!directory) throw InputError(no_directory_message());
  return open(cache_bytes);
}

std::string no_directory_message() {
  return fmt::format("no folder for the database: give --db, or set MORRIS_DB or {}",
                     user_folders().variable);
}

Context make_context(const std::optional<std::string>& game, const std::optional<std::string>& directory,
                     const std::string& encoding, const std::string& program) {
  if (directory && directory->empty()) throw InputError("--db needs a folder, a file or a URL");
  Context context{.game = Game::built_in("nine-mens-morris"),
                  .directory = directory ? fs::path(*directory) : default_directory(),
                  .encoding = encoding,
                  .program = fs::path(program).has_parent_path() ? from_any_folder(program) : program};
  if (game) {
    const bool built_in = std::ranges::count(Game::built_in_names(), *game) != 0;
    if (built_in || !choose_by_tables(context, *game)) {
      context.game = choose_game(*game, encoding).game;
      context.game_argument = built_in ? *game : from_any_folder(*game);
    }
  } else if (context.directory && !is_there(*context.directory / context.game.name())) {
    choose_by_tables(context, *context.directory);
  }
  // A variable of the environment may have been set for this one command, so a remedy names the folder.
  if (context.directory &&
      (directory || !environment("MORRIS_DB").empty() || !environment("XDG_DATA_HOME").empty()))
    context.directory_argument = from_any_folder(*context.directory);
  return context;
}

}  // namespace morris
