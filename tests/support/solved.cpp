#include "tests/support/solved.hpp"

#include <map>
#include <tuple>

#include "db/generate/selection.hpp"
#include "db/generate/solve.hpp"
#include "solver/game/subspaces.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {

std::filesystem::path solved_database(const std::string& game, std::optional<int> up_to, bool depths) {
  static std::map<std::tuple<std::string, int, bool>, Scratch> databases;
  const auto [entry, is_new] = databases.try_emplace({game, up_to.value_or(0), depths});
  if (is_new) {
    const Folder folder(Game::built_in(game), entry->second.path());
    const Definition& rules = folder.definition();
    solve(folder, files_of(rules, up_to ? endgame_subspaces(rules, *up_to) : all_subspaces(rules),
                           depths ? Depths::all : Depths::none));
  }
  return entry->second.path();
}

}  // namespace morris::test
