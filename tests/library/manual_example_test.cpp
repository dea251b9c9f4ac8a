#include <gmock/gmock.h>

#include "db/survey/summary.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reference_database.hpp"

namespace morris::test {
namespace {

Result run_example(const std::filesystem::path& database, const std::string& name = "probing") {
  return Process({"/usr/bin/env", "MORRIS_DB=" + database.string(), MORRIS_EXAMPLES "/" + name + "_example"})
      .wait();
}

TEST(ManualExample, FindsTheWinningMoveAndCountsTheWins) {
  const ReferenceDatabase made("nine-holes");
  const Result result = run_example(made.folder().path().parent_path());
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out, "win by c1\n" + std::to_string(summarize(made.open(), {2, 2, 1, 1}).wins.count) +
                            " wins up to symmetry\n");
}

TEST(ManualExample, SolvesVerifiesJudgesAndPlays) {
  const Scratch empty;
  const Result result = run_example(empty.path(), "solving");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out,
            "proved: a draw\n"
            "2... c3 lost the game (ply 4): the second player threw away a draw; better was a3 (draw), to "
            "which 4 of 5 "
            "replies lose.\n"
            "A draw: the same position came a third time\n");
}

TEST(ManualExample, SaysHowToBuildAMissingTable) {
  const Scratch empty;
  const Result result = run_example(empty.path());
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, testing::HasSubstr("morris solve"));
}

}  // namespace
}  // namespace morris::test
