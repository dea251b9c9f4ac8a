#include "tools/cli/context.hpp"

#include <algorithm>
#include <cstdlib>

#include "loading/game_file.hpp"
#include "morris/rules.hpp"

namespace morris {
namespace {

namespace fs = std::filesystem;

std::string from_any_folder(const fs::path& path) {
  std::error_code error;
  const fs::path whole = path.is_absolute() ? path : fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : whole;
}

std::optional<fs::path> default_directory() {
  try {
    return Database::default_directory();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Context Context::with_move_limit(int plies) const {
  Context limited = *this;
  limited.game = game.with_move_limit(plies);
  limited.move_limit = plies;
  return limited;
}

Database Context::open(std::size_t cache_bytes) const {
  // No file can lie beneath a device.
  return Database(game, directory.value_or("/dev/null"), cache_bytes);
}

Database Context::open_required(std::size_t cache_bytes) const {
  if (!directory) throw InputError(no_directory_message);
  return open(cache_bytes);
}

Context make_context(const std::optional<std::string>& game, const std::optional<std::string>& directory,
                     const std::string& program) {
  if (directory && directory->empty()) throw InputError("--db needs a folder");
  Context context{.game = choose_game(game.value_or("nine-mens-morris")).game,
                  .directory = directory ? fs::path(*directory) : default_directory(),
                  .program = program.find('/') == std::string::npos ? program : from_any_folder(program)};
  if (game)
    context.game_argument =
        std::ranges::count(Game::built_in_names(), *game) != 0 ? *game : from_any_folder(*game);
  // A variable may have been set for this one command.
  if (context.directory && (directory || std::getenv("MORRIS_DB") || std::getenv("XDG_DATA_HOME")))
    context.directory_argument = from_any_folder(*context.directory);
  return context;
}

}  // namespace morris
