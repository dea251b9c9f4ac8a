#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <thread>

#include "db/generate/draft.hpp"
#include "db/generate/folder_lock.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/program.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsSubsetOf;

class SolveCommand : public testing::Test {
 protected:
  Result run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--game", game.name(), "--db", database});
    return run_morris(arguments);
  }

  std::map<std::string, fs::file_time_type> times() const {
    std::map<std::string, fs::file_time_type> written;
    for (const FileId& file : folder.list())
      written[file_name(file)] = fs::last_write_time(folder.path_of(file));
    return written;
  }

  Game game = Game::built_in("achi");
  Scratch scratch;
  fs::path database = scratch.path() / "it's a $folder";
  Folder folder{game, database};
};

TEST_F(SolveCommand, SaysWhatItNeedsAndEndsWithTheValue) {
  const Result result = run({"solve"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("memory"), HasSubstr("disk"), HasSubstr(folder.path().string())));
  EXPECT_EQ(result.out, "Achi is a win for the first player in 11 plies.\n");
}

TEST_F(SolveCommand, DryRunWritesNothing) {
  EXPECT_THAT(run({"solve", "--dry-run"}).out, HasSubstr("memory"));
  EXPECT_FALSE(fs::exists(database));
}

TEST_F(SolveCommand, AddsOnlyWhatIsMissing) {
  ASSERT_EQ(run({"solve", "--depths", "none"}).status, 0);
  const auto values = times();
  ASSERT_EQ(run({"solve", "--depths", "moving"}).status, 0);
  EXPECT_EQ(times().size(), values.size() + 2);
  ASSERT_EQ(run({"solve"}).status, 0);
  EXPECT_THAT(values, IsSubsetOf(times()));
  EXPECT_THAT(run({"solve"}).err, HasSubstr("Nothing to solve"));
}

TEST_F(SolveCommand, RebuildsOnlyWhatIsDamaged) {
  copy_database(solved_database("achi"), database);
  const auto right = hashes_in(folder);
  for (const bool repair : {false, true}) {
    auto sound = times();
    for (const char* name : {"4-4-0-0.losses", "2-3-2-1.win-depths"}) {
      damage(folder.path() / name);
      sound.erase(name);
    }
    EXPECT_THAT((repair ? run({"solve", "--repair"}) : run({"solve"})).err,
                HasSubstr("4-4-0-0.losses: block 0 fails its checksum"));
    EXPECT_EQ(hashes_in(folder), right);
    EXPECT_THAT(sound, IsSubsetOf(times()));
  }
}

TEST_F(SolveCommand, RepairBringsBackLostFiles) {
  EXPECT_EQ(run({"solve", "--repair"}).status, 3);
  copy_database(solved_database("achi"), database);
  const auto right = hashes_in(folder);
  for (const char* name : {"4-4-0-0.losses", "3-4-1-0.win-depths", "3-4-1-0.loss-depths"})
    fs::remove(folder.path() / name);
  EXPECT_EQ(run({"solve", "--repair"}).status, 0);
  EXPECT_EQ(hashes_in(folder), right);
}

TEST_F(SolveCommand, ForALostValueBuildsOnlyTheDepthsThatItsBestMoveNeeds) {
  copy_database(solved_database("achi", {}, false), database);
  fs::remove(folder.path() / "0-0-4-4.wins");
  EXPECT_THAT(run({"query", "start"}).err, HasSubstr("--depths moving"));
  EXPECT_THAT(run({"stats", "--subspace", "0,0,4,4"}).err, HasSubstr("--depths none"));
}

TEST_F(SolveCommand, ThatAQueryGivesRunsAsPrinted) {
  for (const char* position : {"start", "black=b2 white= black-hand=2 white-hand=4 turn=black"}) {
    const Result missing = run({"query", position});
    ASSERT_EQ(missing.status, 3);
    EXPECT_EQ(run_shell(missing.err.substr(missing.err.find("\n  "))).status, 0) << missing.err;
    EXPECT_EQ(run({"query", position}).status, 0);
  }
}

TEST_F(SolveCommand, NamesWhoHoldsTheFolder) {
  const FolderLock lock(folder.path());
  const Result result = run({"solve"});
  EXPECT_EQ(result.status, 4);
  EXPECT_THAT(result.err, HasSubstr(fmt::format("process {} on host", ::getpid())));
}

TEST_F(SolveCommand, SaysHowMuchMemoryItLacks) {
  const Result result = run({"solve", "--memory", "1M"});
  EXPECT_EQ(result.status, 4);
  EXPECT_THAT(result.err, HasSubstr("not enough memory: this needs"));
  EXPECT_THAT(run({"solve", "--dry-run", "--threads", "64", "--memory", "40M"}).out,
              HasSubstr("to fit the memory"));
}

TEST_F(SolveCommand, NamesAFolderThatItCannotMake) {
  fs::create_symlink("nowhere", database);
  const Result result = run({"solve"});
  EXPECT_EQ(result.status, 4);
  EXPECT_THAT(result.err, HasSubstr("cannot create " + folder.path().string()));
}

TEST_F(SolveCommand, RefusesBadUsage) {
  for (const std::vector<std::string>& arguments : {std::vector<std::string>{"solve", "--threads", "-1"},
                                                    {"solve", "--up-to", "2"},
                                                    {"solve", "--up-to", "3"},
                                                    {"solve", "--depths", "some"},
                                                    {"solve", "--up-to", "4", "--for", "start"},
                                                    {"solve", "--for", "black=z9"},
                                                    {"solve", "achi"}}) {
    EXPECT_EQ(run(arguments).status, 2) << arguments.back();
  }
  EXPECT_FALSE(fs::exists(database));
}

TEST_F(SolveCommand, TakesSeveralPositionsAndAGamesOwnFolder) {
  const Result result =
      run({"solve", "--for", "black=a1,b2,c1 white=a2,b1,c2 black-hand=1 white-hand=1 turn=black", "--for",
           "black=a1,b2,c1,b3 white=a2,b1 white-hand=2 turn=white"});
  EXPECT_EQ(std::ranges::count(result.out, '\n'), 2) << result.err;
  EXPECT_EQ(run_morris({"solve", "--game", "achi", "--db", folder.path()}).status, 0);
  EXPECT_FALSE(fs::exists(folder.path() / "achi"));
  EXPECT_EQ(run({"query", "start"}).status, 0);
}

TEST(PackCommand, TakesPartsAndRefusesWhatIsNotThere) {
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

// Each solve is stopped once some number of its files are there, so the moments depend on no clock.
TEST(SlowInterruption, FiftyKillsEachResumeToTheSameHashes) {
  const Game game = Game::built_in("achi");
  const auto right = hashes_in(Folder(game, solved_database(game.name())));
  std::mt19937 random(3);
  for (int kills = 0, tries = 0; kills < 50; ++tries) {
    ASSERT_LT(tries, 1000) << "the solves end before they can be killed";
    const Scratch scratch;
    const Folder folder(game, scratch.path());
    std::vector<std::string> command = {MORRIS_PROGRAM, "solve", "--game",
                                        game.name(),    "--db",  scratch.path()};
    const bool packed = tries % 2 == 1;
    if (packed) command.emplace_back("--packed");
    Process process(command);
    const std::size_t files = random() % right.size();
    for (int wait = 0; wait < 100'000 && folder.list().size() < files; ++wait)
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    ::kill(process.id(), std::array{SIGKILL, SIGTERM, SIGKILL, SIGINT}.at(random() % 4));
    kills += process.wait().status > 128 ? 1 : 0;

    EXPECT_THAT(hashes_in(folder), IsSubsetOf(right));
    ASSERT_EQ(Process(command).wait().status, 0);
    ASSERT_EQ(hashes_in(folder), right);
    for (const auto& entry : fs::directory_iterator(folder.path()))
      EXPECT_NE(entry.path().extension(), draft_extension);
    for (const FileId& file : folder.list()) {
      const bool left_out = packed && packing_leaves_out(game.definition().rules, file.table);
      EXPECT_EQ(folder.open(file)->header().storage, left_out ? Storage::left_out : Storage::stored);
    }
  }
}

}  // namespace
}  // namespace morris::test
