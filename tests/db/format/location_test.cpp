#include <gmock/gmock.h>

#include "morris/rules.hpp"
#include "morris/solve.hpp"
#include "morris/stats.hpp"
#include "solver/game/definition.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

TEST(GameOfFolder, HasTheRulesThatItsTablesHold) {
  for (unsigned seed = 0; seed < seed_count(12); ++seed) {
    const Game game = random_small_game(seed).with_move_limit(seed % 3 == 0 ? 7 : 0);
    const Scratch scratch;
    const Database database(game, scratch.path());
    const Subspace last = std::ranges::min(game.subspaces(), {}, [](const Subspace& s) {
      return std::pair(s.mover_hand + s.other_hand, s.mover + s.other);
    });
    solve(database, covering(game, {last}, Depths::none), {.threads = 1});
    const std::optional<Game> found = game_of_tables(database.folder());
    if (!found && !game.definition().board.has_all_symmetries()) continue;
    ASSERT_TRUE(found) << rules_text(game);
    EXPECT_EQ(rules_text(*found), rules_text(game));
    EXPECT_EQ(found->name(), game.name());
    EXPECT_FALSE(game_of_tables(scratch.path()));
  }
}

TEST(GameOfFolder, IsBuiltInWhereTheRulesAre) {
  for (const char* name : {"nine-holes", "achi"}) {
    const Game found = game_of_tables(opened(name).folder()).value();
    EXPECT_TRUE(is_built_in(found));
    EXPECT_EQ(found.name(), name);
  }
}

}  // namespace
}  // namespace morris::test
