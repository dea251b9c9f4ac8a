#include <gmock/gmock.h>

#include "db/survey/summary.hpp"
#include "tests/support/forge.hpp"
#include "tests/support/program.hpp"

namespace morris::test {
namespace {

Result run_example(const std::filesystem::path& database) {
  return Process({"/usr/bin/env", "MORRIS_DB=" + database.string(), MORRIS_EXAMPLE}).wait();
}

TEST(ManualExample, FindsTheWinningMoveAndCountsTheWins) {
  const Forge forge("nine-holes");
  const Result result = run_example(forge.folder().path().parent_path());
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out, "win by c1\n" + std::to_string(summarise(forge.folder(), {2, 2, 1, 1}).wins.count) +
                            " wins up to symmetry\n");
}

TEST(ManualExample, SaysHowToBuildAMissingTable) {
  const Scratch empty;
  const Result result = run_example(empty.path());
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, testing::HasSubstr("morris solve"));
}

}  // namespace
}  // namespace morris::test
