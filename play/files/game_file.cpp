// Finds the game that a user names.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "morris/files.hpp"
#include "morris/rules.hpp"
#include "morris/stats.hpp"
#include "morris/text.hpp"
#include "platform/stream.hpp"

namespace morris {
namespace {

std::string read_definition(const std::string& path, const std::vector<std::string>& built_in_names) {
  // More than `parse_game` takes, even from UTF-16, so that a file which is cut here is still refused.
  constexpr std::size_t enough = std::size_t{256} << 10;
  try {
    const Stream file(path);
    std::string bytes;
    for (std::string more; bytes.size() < enough && !(more = file.read(enough)).empty();) bytes += more;
    return bytes.substr(0, enough);
  } catch (const std::system_error&) {
    throw InputError(fmt::format("'{}' is neither a file that can be read nor a built-in game ({})", path,
                                 fmt::join(built_in_names, ", ")));
  }
}

}  // namespace

ChosenGame choose_game(const std::string& argument, const std::string& encoding) {
  const std::vector<std::string> names = Game::built_in_names();
  if (std::ranges::count(names, argument) != 0) return {Game::built_in(argument), ""};
  if (const std::optional<Game> game = game_of_tables(argument)) {
    if (!is_built_in(game->with_move_limit(0))) return {*game, definition_json(*game)};
    const int limit = rules_of(*game).move_limit;
    return {*game,
            limit == 0 ? "" : fmt::format(R"({{"base": "{}", "move-limit": {}}})", game->name(), limit)};
  }
  const std::string bytes = read_definition(argument, names);
  try {
    std::string text = decode(bytes, encoding);
    // The line of an error is counted in line feeds, so a file with carriage returns alone is given those.
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    return {parse_game(text), text};
  } catch (const ReadError& error) {
    throw ReadError(fmt::format("{}: {}", argument, error.what()), error.advice());
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}{}: {}", argument, encoding.empty() ? "" : ", read as " + encoding, error.what()));
  }
}

}  // namespace morris
