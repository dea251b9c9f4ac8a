#include <gmock/gmock.h>

#include "tests/db/system_calls.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

TEST(Database, WithFewDescriptorsKeepsOpenTheFilesInUse) {
  const Game game = Game::built_in("achi");
  const auto right = values_in(Database(game, solved_database("achi")), game.subspaces());
  const FewDescriptors few(40);
  const Database uncached(game, solved_database("achi"), 0);
  files_opened = 0;
  for (int round = 0; round < 2; ++round) EXPECT_EQ(values_in(uncached, game.subspaces()), right);
  const int files = 4 * static_cast<int>(game.subspaces().size());
  EXPECT_THAT(files_opened.load(), testing::AllOf(testing::Gt(files), testing::Le(3 * files)));
}

}  // namespace
}  // namespace morris::test
