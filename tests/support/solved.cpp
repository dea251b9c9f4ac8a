#include "tests/support/solved.hpp"

#include <map>
#include <tuple>

#include "morris/solve.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {

std::filesystem::path solved_database(const std::string& game, std::optional<int> up_to, bool depths) {
  static std::map<std::tuple<std::string, int, bool>, Scratch> databases;
  const auto [entry, is_new] = databases.try_emplace({game, up_to.value_or(0), depths});
  if (is_new) {
    solve(Database(Game::built_in(game), entry->second.path(), 0),
          {.depths = depths ? Depths::all : Depths::none, .up_to = up_to});
  }
  return entry->second.path();
}

std::filesystem::path ranked_database(const std::string& game, std::optional<int> up_to) {
  static std::map<std::pair<std::string, int>, Scratch> databases;
  const auto [entry, is_new] = databases.try_emplace({game, up_to.value_or(0)});
  if (is_new) solve(Database(Game::built_in(game), entry->second.path(), 0), {.up_to = up_to, .ranks = true});
  return entry->second.path();
}

}  // namespace morris::test
