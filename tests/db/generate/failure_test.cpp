#include <gmock/gmock.h>

#include "db/generate/solve.hpp"
#include "tests/db/system_calls.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;
using testing::IsSubsetOf;

TEST(WriteFailure, AtAnyStepLeavesGoodTablesAndResumes) {
  const Game game = Game::built_in("nine-holes");
  const SolveOptions wanted{.up_to = 3};
  const auto right = hashes_in(Folder(game, solved_database(game.name(), 3)));
  int failures = 0;
  for (bool failed = true; failed; ++failures) {
    const Scratch scratch;
    const Folder folder(game, scratch.path());
    calls_until_failure = failures;
    try {
      solve(folder, wanted);
      failed = false;
      ASSERT_GE(calls_until_failure, 0) << "a failure went unnoticed";
    } catch (const SystemError& error) {
      EXPECT_THAT(error.what(), HasSubstr(disk_full().message()));
    }
    calls_until_failure = -1;
    EXPECT_THAT(hashes_in(folder), IsSubsetOf(right));
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
      EXPECT_NE(entry.path().extension(), draft_extension);
    solve(folder, wanted);
    ASSERT_EQ(hashes_in(folder), right);
  }
  // Each of the four files can fail at its blocks, sections, header, sync and rename.
  EXPECT_GT(failures, 20);
}

class WrongHash : public testing::Test {
 protected:
  /// Solves as if one table came out wrong the first `times`.
  void solve_with_faults(int times) {
    const auto expected = [&](const FileId& file) {
      return file == faulty && times-- > 0 ? 1 : reference_hash(folder, file);
    };
    solve(folder, {}, {.note = [&](std::string_view) { ++retries; }}, {.expected = expected});
  }

  Game game = Game::built_in("nine-holes");
  Scratch scratch;
  Folder folder{game, scratch.path()};
  FileId faulty{{{2, 3, 1, 0}, TableKind::wins}, Content::metric};
  int retries = 0;
};

TEST_F(WrongHash, IsTriedOnceMore) {
  solve_with_faults(1);
  EXPECT_EQ(retries, 1);
  EXPECT_EQ(hashes_in(folder), hashes_in(Folder(game, solved_database(game.name()))));
}

TEST_F(WrongHash, StopsTheSolveBeforeAnythingBuildsOnIt) {
  EXPECT_THROW(solve_with_faults(2), WrongTable);
  EXPECT_EQ(folder.find(faulty), nullptr);
  EXPECT_EQ(folder.find({faulty.table, Content::values}), nullptr);
  EXPECT_EQ(folder.find({{{2, 2, 1, 1}, TableKind::losses}, Content::values}), nullptr);
  EXPECT_NE(folder.find({{{3, 3, 0, 0}, TableKind::losses}, Content::metric}), nullptr);
}

}  // namespace
}  // namespace morris::test
