#include "loading/game_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "loading/decoder.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

/// More than the library takes, even after decoding has halved it.
constexpr std::size_t definition_bytes_read = std::size_t{256} << 10;

}  // namespace

ChosenGame choose_game(const std::string& argument) {
  const std::vector<std::string> names = Game::built_in_names();
  if (std::ranges::count(names, argument) != 0) return {Game::built_in(argument), ""};
  std::ifstream file(argument, std::ios::binary);
  std::string bytes(definition_bytes_read, '\0');
  if (!file || file.read(bytes.data(), std::ssize(bytes)).bad()) {
    throw InputError(fmt::format("'{}' is neither a file that can be read nor a built-in game ({})", argument,
                                 fmt::join(names, ", ")));
  }
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  try {
    std::string text = decode(bytes);
    // A comment ends at either, but an error's line is counted in line feeds.
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    return {parse_game(text), text};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", argument, error.what()));
  }
}

}  // namespace morris
