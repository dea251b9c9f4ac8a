#include <gmock/gmock.h>

#include "tests/tools/small_games.hpp"

namespace morris::test {
namespace {

TEST(PuzzlesCommand, WritesAFileForEachPuzzleAndReplacesNone) {
  const Scratch scratch;
  const std::string folder = scratch.path() / "set";
  const std::vector<std::string> command = {"puzzles", "--kind", "save", "--count", "2", "--to", folder};
  ASSERT_EQ(on_holes(command).status, 0);
  EXPECT_EQ(on_holes(command).status, 2);
  EXPECT_EQ(
      run_shell("cd " + folder + " && ls && cat *").out,
      "puzzle-1.pgn\npuzzle-2.pgn\n" + on_holes({"puzzles", "--kind", "save", "--count", "2", "--pgn"}).out);
}

TEST(PuzzlesCommand, RefusesAnImpossibleLength) {
  const Result result = on_holes({"puzzles", "--min-plies", "9999"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, testing::HasSubstr("no such puzzle"));
}

// No position that play can reach in Achi is a draw.
TEST(SlowPuzzlesCommand, FailsIfItFindsNone) {
  const Result result =
      run_morris({"puzzles", "--kind", "save", "--game", "achi", "--db", solved_database("achi")});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, testing::HasSubstr("found no such puzzle"));
}

}  // namespace
}  // namespace morris::test
