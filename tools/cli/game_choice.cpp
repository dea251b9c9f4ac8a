#include "tools/cli/game_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "solver/game/definition.hpp"
#include "solver/notation/decoding.hpp"

namespace morris {

Game choose_game(const std::string& argument) {
  const std::vector<std::string> names = Game::built_in_names();
  if (std::ranges::count(names, argument) != 0) return Game::built_in(argument);
  std::ifstream file(argument, std::ios::binary);
  std::string text(max_definition_bytes + 1, '\0');
  if (!file || file.read(text.data(), static_cast<std::streamsize>(text.size())).bad()) {
    throw InputError(fmt::format("'{}' is neither a file that can be read nor a built-in game ({})", argument,
                                 fmt::join(names, ", ")));
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  try {
    // Decoding may shorten a file that is too long, and hide that it was cut.
    return Game::from_json(text.size() > max_definition_bytes ? text : plain_json(decode_text(text)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", argument, error.what()));
  }
}

}  // namespace morris
