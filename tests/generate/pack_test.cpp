#include "db/generate/pack.hpp"

#include <gmock/gmock.h>

#include "db/generate/solve.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

std::set<std::string> stored_in(const Folder& folder) {
  std::set<std::string> names;
  for (const FileId& file : folder.list()) {
    if (folder.open(file)->header().has_blocks()) names.insert(file_name(file));
  }
  return names;
}

class Packing : public testing::TestWithParam<const char*> {};

TEST_P(Packing, ChangesNoAnswerAndEqualsAPackedSolve) {
  const Game game = small_game(GetParam());
  const Scratch scratch;
  const Folder full(game, scratch.path() / "full");
  const Folder copy(game, scratch.path() / "copy");
  const Folder direct(game, scratch.path() / "direct");
  solve(full, whole_game(game));
  create_folder(copy.path());
  pack(full, copy,
       plan_pack(full, take_inventory(full, [](const FileId&) { return false; }), whole_game(game)),
       [](auto, auto) {});
  // In two stages, so that tables which were left out have to come back for a while.
  solve(direct,
        files_of(game.definition(), {{3, 3, 0, 0}, {4, 4, 0, 0}, {4, 3, 0, 0}, {3, 4, 0, 0}}, Depths::all),
        true);
  solve(direct, whole_game(game), true);

  EXPECT_LE(2 * stored_in(copy).size(), stored_in(full).size());
  EXPECT_EQ(stored_in(direct), stored_in(copy));
  EXPECT_EQ(hashes_in(copy), hashes_in(full));
  EXPECT_EQ(hashes_in(direct), hashes_in(full));
  const auto right = values_in(Database(game, scratch.path() / "full"), game.subspaces());
  EXPECT_TRUE(values_in(Database(game, scratch.path() / "copy"), game.subspaces()) == right);

  solve(copy, whole_game(game));
  EXPECT_EQ(stored_in(copy), stored_in(full));
  EXPECT_TRUE(values_in(Database(game, scratch.path() / "copy"), game.subspaces()) == right);
}

INSTANTIATE_TEST_SUITE_P(Pack, Packing,
                         testing::Values(R"("pieces": 4, "flying": 3)",
                                         R"("pieces": 4, "blocked": "draws", "move-with-hand": true)"));

TEST(Pack, SolveDropsNoTableThatItDidNotMake) {
  const Game game = Game::built_in("nine-holes");
  const Scratch scratch;
  copy_database(solved_database(game.name(), 3), scratch.path());
  const Folder folder(game, scratch.path());
  solve(folder, whole_game(game), true);
  EXPECT_TRUE(stored_in(folder).contains("3-3-0-0.wins"));
  EXPECT_FALSE(stored_in(folder).contains("2-3-1-0.wins"));
}

TEST(Pack, KeepsTheDepthsThatTheTargetHas) {
  const Game game = Game::built_in("nine-holes");
  const Scratch scratch;
  const std::filesystem::path source = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/packed";
  copy_database(solved_database(game.name()), scratch.path());
  write_file(scratch.path() / "nine-holes/3-3-0-0.losses", "");
  ASSERT_EQ(
      run_morris({"pack", "--game", game.name(), "--db", source, "--to", scratch.path(), "--depths", "none"})
          .status,
      0);
  EXPECT_TRUE(values_in(Database(game, scratch.path()), game.subspaces()) ==
              values_in(Database(game, source), game.subspaces()));
}

TEST(Pack, CommandTakesPartsAndRefusesWhatIsNotThere) {
  const Scratch scratch;
  const auto run = [&](const std::filesystem::path& from, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"pack", "--game", "achi", "--db", from});
    return run_morris(arguments).status;
  };
  EXPECT_EQ(run(solved_database("achi"), {"--to", scratch.path(), "--up-to", "4", "--depths", "none"}), 0);
  EXPECT_THAT(stored_in(Folder(Game::built_in("achi"), scratch.path())),
              testing::ElementsAre("4-4-0-0.losses"));
  EXPECT_EQ(run(scratch.path(), {"--to", scratch.path() / "again"}), 0);
  EXPECT_EQ(run(scratch.path(), {"--to", scratch.path() / "deep", "--depths", "all"}), 3);
  EXPECT_EQ(run(scratch.path(), {"--to", scratch.path() / "."}), 2);
  EXPECT_EQ(run(scratch.path(), {}), 2);
}

}  // namespace
}  // namespace morris::test
