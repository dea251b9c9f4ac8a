#include "tools/cli/arguments/context.hpp"

#include <algorithm>
#include <cstdlib>

#include "morris/files.hpp"
#include "morris/rules.hpp"
#include "morris/stats.hpp"

namespace morris {
namespace {

namespace fs = std::filesystem;

std::string from_any_folder(const fs::path& path) {
  std::error_code error;
  const fs::path whole =
      path.is_absolute() || is_url(path) ? path : fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : whole;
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
  // No file can lie beneath a device, so /dev/null is a database without tables.
  return Database(game, directory.value_or("/dev/null"), cache_bytes);
}

Database Context::open_required(std::size_t cache_bytes) const {
  if (!directory) throw InputError(no_directory_message);
  return open(cache_bytes);
}

Context make_context(const std::optional<std::string>& game, const std::optional<std::string>& directory,
                     const std::string& encoding, const std::string& program) {
  if (directory && directory->empty()) throw InputError("--db needs a folder, a file or a URL");
  Context context{.game = Game::built_in("nine-mens-morris"),
                  .directory = directory ? fs::path(*directory) : default_directory(),
                  .encoding = encoding,
                  .program = program.find('/') == std::string::npos ? program : from_any_folder(program)};
  if (game) {
    const bool built_in = std::ranges::count(Game::built_in_names(), *game) != 0;
    if (built_in || !choose_by_tables(context, *game)) {
      context.game = choose_game(*game, encoding).game;
      context.game_argument = built_in ? *game : from_any_folder(*game);
    }
  } else if (std::error_code ignored;
             context.directory && !fs::exists(*context.directory / context.game.name(), ignored)) {
    choose_by_tables(context, *context.directory);
  }
  // A variable of the environment may have been set for this one command, so a remedy names the folder.
  if (context.directory && (directory || std::getenv("MORRIS_DB") || std::getenv("XDG_DATA_HOME")))
    context.directory_argument = from_any_folder(*context.directory);
  return context;
}

}  // namespace morris
