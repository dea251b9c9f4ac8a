// Each remedy is run as printed, from another folder, and the question is then asked again.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "morris/notation.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reference_database.hpp"

namespace morris::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PrintedRemedy : public testing::Test {
 protected:
  PrintedRemedy() {
    write_file(home_.path() / "my game.json", rules_);
    fs::create_symlink(MORRIS_PROGRAM, home_.path() / "morris");
  }

  /// The program, the game and the database all go by relative paths.
  [[nodiscard]] Result run(const std::string& command) const {
    return run_shell(fmt::format("cd {} && ./morris {} {}", home_.path().string(), command, choices_));
  }

  /// Runs a command that fails with this status, then its remedy, and then the command again. Returns the
  /// remedy.
  std::string expect_mended(const std::string& command, int status) {
    const Result failed = run(command);
    EXPECT_EQ(failed.status, status) << command << failed.err;
    std::string remedy = failed.err.substr(failed.err.rfind("\n  ") + 3);
    const Result mending = Process({"/bin/sh", "-c", "cd / && " + remedy}).wait();
    EXPECT_EQ(mending.status, 0) << remedy << mending.err;
    const Result again = run(command);
    EXPECT_EQ(again.status, 0) << command << " after " << remedy << again.err;
    return remedy;
  }

  std::string rules_ = small_game_json(R"("pieces": 4, "flying": 0)");
  std::string choices_ = "--game 'my game.json' --db tables";
  Scratch home_;
  Folder folder_{Game::from_json(rules_), home_.path() / "tables"};
};

TEST_F(PrintedRemedy, BringsAllThatEachCommandNeeds) {
  write_file(home_.path() / "games.txt",
             "black=a1,b2,c3 white=a2,b1,c2 turn=black\nc3-b3 *\n"
             "black=a1 white=b2 black-hand=3 white-hand=2 turn=white\nc3 *\n"
             "black=a1 white= black-hand=2 white-hand=4 turn=black\nc3 *");
  for (const char* command :
       {"query start", "query black=a1,b2,c3 white=a2,b1,c2,d2 turn=white --line", "analyze games.txt",
        "play --level perfect", "stats", "stats --up-to 4", "stats --subspace 2,1,2,3", "verify",
        "export --subspace 4,3,0,0 --zugzwang", "pack --to copy", "solve --repair", "stats --ranks",
        "pack --to ranked --ranks", "export --min-plies 3", "export --from-play --sample 50"}) {
    fs::remove_all(folder_.path());
    expect_mended(command, 3);
  }
  for (const char* command : {"export --min-plies 3", "pack --to deep --depths all",
                              "pack --to moving --depths moving", "export --from-play --sample 50"}) {
    fs::remove_all(folder_.path());
    ASSERT_EQ(run("solve --depths none").status, 0);
    expect_mended(command, 3);
  }
}

TEST_F(PrintedRemedy, SolvesNoMoreThanAPendingCaptureNeeds) {
  expect_mended("query black=a1,a2,a3 white=b1,b2,c3,d2 turn=black capture=pending", 3);
  for (const FileId& file : folder_.list()) EXPECT_EQ(file.table.subspace, (Subspace{3, 3, 0, 0}));
}

TEST_F(PrintedRemedy, KeepsADatabaseAsSmallAsItWas) {
  ASSERT_EQ(run("solve --packed --depths moving").status, 0);
  const auto stored = stored_in(folder_);
  const auto hashes = hashes_in(folder_);
  const fs::path file = folder_.path() / "0-0-4-4.losses";
  for (const char* command : {"query start", "verify", "pack --to copy"}) {
    fs::remove(file);
    expect_mended(command, 3);
    damage(file);
    fs::remove_all(home_.path() / "copy");
    EXPECT_THAT(expect_mended(command, 1), HasSubstr("--repair"));
    EXPECT_EQ(stored_in(folder_), stored);
    EXPECT_EQ(hashes_in(folder_), hashes);
  }
}

TEST_F(PrintedRemedy, AddsTheDepthsThatAWinNeeds) {
  const ReferenceDatabase right(rules_);
  const auto won = std::ranges::find_if(right.reference().positions(), [&](const Sides& sides) {
    return sides.mover_hand + sides.other_hand == 0 &&
           right.reference().value(sides) == Value{Outcome::win, 5};
  });
  const std::string query = "query " + to_text(folder_.game(), folder_.game().position(*won));
  ASSERT_EQ(run("solve --depths none").status, 0);
  const std::string answer = run(query).out;
  const std::size_t start = answer.find("\n  ", answer.find("This adds them")) + 3;
  ASSERT_EQ(run_shell("cd / && " + answer.substr(start, answer.find('\n', start) - start)).status, 0)
      << answer;
  EXPECT_THAT(run(query).out, AllOf(HasSubstr("wins in 5 plies"), Not(HasSubstr("progress"))));
}

TEST_F(PrintedRemedy, ForRanksTakesOneRoundAlthoughItSolvesMoreValues) {
  for (const char* command : {"pack --to copy --ranks", "stats --ranks"}) {
    fs::remove_all(folder_.path());
    ASSERT_EQ(run("solve --up-to 3").status, 0);
    expect_mended(command, 3);
  }
  EXPECT_TRUE(fs::exists(Folder(folder_.game(), home_.path() / "copy").path() / "3-3-0-0.ranks"));
  ASSERT_EQ(run("pack --to plain --no-ranks").status, 0);
  EXPECT_FALSE(fs::exists(Folder(folder_.game(), home_.path() / "plain").path() / "3-3-0-0.ranks"));
  expect_mended("pack --to copy --ranks --up-to 4", 3);
}

TEST_F(PrintedRemedy, MakesAGuideAgain) {
  const fs::path source = home_.path() / "source";
  solve(Database(folder_.game(), source), {.depths = Depths::none});
  pack(Database(folder_.game(), source), Database(folder_.game(), folder_.path().parent_path()),
       {.for_play = true});
  const auto hashes = hashes_in(folder_);
  const fs::path guide = folder_.path() / "4-4-0-0.slow";
  for (const char* command : {"verify", "pack --to copy"}) {
    fs::resize_file(guide, 50);
    EXPECT_THAT(expect_mended(command, 1), HasSubstr("--repair"));
    EXPECT_EQ(hashes_in(folder_), hashes);
  }
  fs::remove(guide);
  expect_mended("verify", 3);
  fs::remove(guide);
  fs::remove(folder_.path() / "4-4-0-0.slow-distances");
  expect_mended("verify", 3);
  fs::remove(folder_.path() / "0-0-4-4.wins");
  fs::remove(folder_.path() / "0-0-4-4.losses");
  expect_mended("query start", 3);
  EXPECT_EQ(hashes_in(folder_), hashes);
}

TEST_F(PrintedRemedy, WidensAPackForPlayWithGuidesAndNoDepths) {
  const Database source(folder_.game(), home_.path() / "source");
  solve(source, {.depths = Depths::none, .up_to = 3});
  pack(source, Database(folder_.game(), folder_.path().parent_path()), {.for_play = true});
  EXPECT_THAT(expect_mended("play --level perfect", 3), HasSubstr("--depths none"));
  EXPECT_TRUE(fs::exists(folder_.path() / "4-4-0-0.slow"));
  EXPECT_EQ(run("verify").status, 0);
}

TEST_F(PrintedRemedy, ReachesAFolderOfAnyName) {
  for (const char* name : {R"($'a\001b')", R"($'caf\377 %s \\ \' "!')", R"($'two\nlines\n')", "none/../up"}) {
    choices_ = fmt::format("--game nine-holes --db {}", name);
    EXPECT_EQ(std::ranges::count(expect_mended("query start", 3), '\n'), 1) << name;
  }
}

TEST_F(PrintedRemedy, IsForTheGameWhoseOwnFolderIsGiven) {
  ASSERT_EQ(run("solve --up-to 3").status, 0);
  choices_ = "--db " + folder_.path().string();
  expect_mended("query start", 3);
  EXPECT_TRUE(fs::exists(folder_.path() / "0-0-4-4.wins"));
  EXPECT_THAT(hashes_in(folder_), testing::IsSubsetOf(hashes_in(ReferenceDatabase(rules_).folder())));

  choices_ += " --game achi";
  const Result asked = run("query start");
  EXPECT_EQ(asked.status, 3);
  EXPECT_THAT(asked.err, AllOf(HasSubstr("holds the tables of"), Not(HasSubstr(" solve "))));
  EXPECT_EQ(run("solve").status, 2);
  EXPECT_FALSE(fs::exists(folder_.path() / "achi"));
}

TEST_F(PrintedRemedy, IsNotGivenForAFileOfAnotherKind) {
  for (const char* database : {"'my game.json'", "'my game.json/tables'"}) {
    choices_ = fmt::format("--game nine-holes --db {}", database);
    for (const char* command : {"query start", "solve"}) {
      const Result refused = run(command);
      EXPECT_EQ(refused.status, 2);
      EXPECT_THAT(refused.err, AllOf(HasSubstr("a database is a folder"), Not(HasSubstr(" solve "))));
    }
  }
  EXPECT_FALSE(fs::exists(home_.path() / "https:"));
}

TEST_F(PrintedRemedy, ForAGameGivenAsAnArgumentIsItsOption) {
  choices_ = "--db tables";
  for (const char* command : {"solve", "verify", "query", "play", "analyze", "games", ""})
    EXPECT_THAT(run(fmt::format("{} nine-holes", command)).err, HasSubstr("--game nine-holes")) << command;
  for (const char* command : {"solve", "stats"})
    EXPECT_THAT(run(fmt::format("{} 'my game.json'", command)).err, HasSubstr("--game 'my game.json'"));
}

// The checksums and hashes are sound, and what was solved from the wrong table agrees with it.
TEST_F(PrintedRemedy, ReplacesAWrongTableAndAllThatCameFromIt) {
  ReferenceDatabase wrong(rules_);
  const TableId table{{3, 3, 0, 0}, TableKind::wins};
  for (int& depth : wrong.depths(table)) depth += depth > 0 ? 1 : 0;
  wrong.write(table);
  for (const char* command : {"verify --full", "verify --sample 100000"}) {
    fs::remove_all(folder_.path());
    fs::create_directories(folder_.path());
    for (const FileId& file : wrong.folder().list()) {
      if (file.table.subspace == table.subspace) fs::copy(wrong.folder().path_of(file), folder_.path());
    }
    ASSERT_EQ(run("solve").status, 0);
    EXPECT_THAT(expect_mended(command, 1), HasSubstr("--rebuild 3-3-0-0"));
    EXPECT_EQ(hashes_in(folder_), hashes_in(ReferenceDatabase(rules_).folder()));
  }
}

}  // namespace
}  // namespace morris::test
