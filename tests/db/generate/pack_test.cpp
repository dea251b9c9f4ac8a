#include <gmock/gmock.h>

#include "db/generate/solve.hpp"
#include "morris/stats.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

class Packing : public testing::TestWithParam<const char*> {};

TEST_P(Packing, ChangesNoAnswerAndEqualsAPackedSolve) {
  const Game game = small_game(GetParam());
  const Scratch scratch;
  const Folder full(game, scratch.path() / "full");
  const Folder copy(game, scratch.path() / "copy");
  const Folder direct(game, scratch.path() / "direct");
  solve(full);
  pack(Database(game, scratch.path() / "full"), Database(game, scratch.path() / "copy"));
  // The packed solve goes in two stages, so that tables which were left out have to come back for a while.
  solve(direct, {.up_to = 4, .packed = true});
  solve(direct, {.packed = true});

  EXPECT_LE(2 * stored_in(copy).size(), stored_in(full).size());
  EXPECT_EQ(stored_in(direct), stored_in(copy));
  EXPECT_EQ(hashes_in(copy), hashes_in(full));
  EXPECT_EQ(hashes_in(direct), hashes_in(full));
  const auto right = values_in(Database(game, scratch.path() / "full"), game.subspaces());
  EXPECT_TRUE(values_in(Database(game, scratch.path() / "copy"), game.subspaces()) == right);

  solve(copy);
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
  solve(folder, {.packed = true});
  EXPECT_TRUE(stored_in(folder).contains("3-3-0-0.wins"));
  EXPECT_FALSE(stored_in(folder).contains("2-3-1-0.wins"));
}

TEST(Pack, KeepsTheDepthsThatTheTargetHas) {
  const Game game = Game::built_in("nine-holes");
  const Scratch scratch;
  const std::filesystem::path source = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/packed";
  copy_database(solved_database(game.name()), scratch.path());
  write_file(scratch.path() / "nine-holes/3-3-0-0.losses", "");
  pack(Database(game, source), Database(game, scratch.path()), {.depths = Depths::none});
  EXPECT_TRUE(values_in(Database(game, scratch.path()), game.subspaces()) ==
              values_in(Database(game, source), game.subspaces()));
}

TEST(Pack, TakesWhatAnInterruptedPackLeftOfTheDepths) {
  const Game game = Game::built_in("achi");
  const Scratch scratch;
  const Database half(game, scratch.path() / "half");
  pack(Database(game, solved_database("achi")), half);
  std::filesystem::remove(half.folder() / "4-4-0-0.loss-depths");
  const Database copy(game, scratch.path() / "copy");
  pack(half, copy);
  EXPECT_EQ(copy.query(game.start()).value.outcome, Outcome::win);
  EXPECT_THROW(pack(half, copy, {.depths = Depths::all}), MissingTable);
}

TEST(Pack, RefusesATargetThatIsOrHoldsTheSourceByAnyName) {
  const Game game = Game::built_in("nine-holes");
  const Scratch scratch;
  const std::filesystem::path& home = scratch.path();
  copy_database(solved_database(game.name()), home / "a");
  std::vector<std::string> aliases = {"a/./sub/..", "a/nine-holes", "a/nine-holes/sub/.."};
  // Windows lets few users make links, but has names in any letter case.
  std::error_code no_link;
  std::filesystem::create_directory_symlink(home / "a", home / "link", no_link);
  if (!no_link) aliases.insert(aliases.end(), {"link", "none/../link/sub/.."});
  if (std::filesystem::exists(home / "A")) aliases.emplace_back("A/Nine-Holes");
  for (const std::string& alias : aliases)
    EXPECT_THROW(pack(Database(game, home / "a"), Database(game, home / alias)), InputError) << alias;
  EXPECT_FALSE(std::filesystem::exists(home / "a/sub"));

  const std::filesystem::path inner = home / "b/nine-holes/.distances";
  std::filesystem::create_directories(inner);
  copy_database(home / "a", inner);
  EXPECT_THROW(pack(Database(game, inner), Database(game, home / "b"), {.for_play = true}), InputError);
  EXPECT_EQ(hashes_in(Folder(game, inner)), hashes_in(Folder(game, home / "a")));
}

TEST(SlowEstimate, OfTheDiskIsWithinAHalfOfTheTruth) {
  for (const char* name : {"nine-mens-morris", "morabaraba"}) {
    const Scratch scratch;
    const Database database(Game::built_in(name), scratch.path());
    const auto estimate = static_cast<double>(solve(database, {.up_to = 4}).disk_final);
    const auto truth = static_cast<double>(contents_of(database).bytes);
    EXPECT_NEAR(estimate, truth, truth / 2) << name;
  }
}

TEST(Estimate, OfTheMemoryCoversWhatLaskerMorrisTakes) {
  const std::uint64_t measured = 8'200'000'000;  // docs/solving.md
  const Scratch scratch;
  const Database database(Game::built_in("lasker-morris"), scratch.path());
  std::uint64_t estimate = 0;
  try {
    solve(database, {.dry_run = true, .planned = [&](const SolveCost& cost) { estimate = cost.memory; }},
          {.threads = 2});
  } catch (const SystemError&) {  // NOLINT(bugprone-empty-catch): this machine need not have the room.
  }
  EXPECT_GE(estimate, measured);
  EXPECT_LE(estimate, measured * 5 / 4);
}

}  // namespace
}  // namespace morris::test
