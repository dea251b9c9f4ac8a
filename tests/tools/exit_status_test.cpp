// The status that the program ends with when its surroundings fail it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/databases.hpp"
#include "tests/support/program.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;

#if defined(__SANITIZE_ADDRESS__) || defined(__clang__)
constexpr bool has_plain_gcc_runtime = false;
#else
constexpr bool has_plain_gcc_runtime = true;
#endif

/// The status of a command whose stdout is a pipe that its reader has closed.
int status_unread(const std::string& command, const std::string& input,
                  const std::filesystem::path& database) {
  const Scratch scratch;
  write_file(scratch.path() / "input", input);
  return run_shell(fmt::format("exec 3> >(:); wait $!; morris {} --game nine-holes --db {} <{}/input >&3",
                               command, database.string(), scratch.path().string()))
      .status;
}

TEST(ClosedPipe, KeepsTheFailuresAlreadyFound) {
  std::string many;
  for (int line = 0; line < 3000; ++line) many += "start\n";
  const std::filesystem::path whole = solved_database("nine-holes");
  EXPECT_EQ(status_unread("query --batch - --json", many, whole), 0);
  EXPECT_EQ(status_unread("query --batch - --json", "turn=\n" + many, whole), 2);
  EXPECT_EQ(status_unread("query --batch -", many.substr(0, 6 * 300) + "turn=\n", whole), 2);
  EXPECT_EQ(status_unread("analyze --json", "a1 a1 *\n" + many, whole), 2);

  const Scratch broken;
  EXPECT_EQ(status_unread("analyze", "a1 b2 *", broken.path()), 3);
  copy_database(whole, broken.path());
  damage(broken.path() / "nine-holes/0-0-3-3.wins");
  EXPECT_EQ(status_unread("verify --json", "", broken.path()), 1);
  EXPECT_EQ(status_unread("query --batch - --json", many, broken.path()), 1);
}

TEST(NoHome, StopsOnlyTheCommandsThatNeedTables) {
  const auto run = [](const std::string& command) {
    return run_shell("echo go | env -u HOME -u MORRIS_DB -u XDG_DATA_HOME morris " + command);
  };
  for (const char* command : {"query start --fen", "query black=a1,a7 white=c4,d5,f4 turn=black", "games",
                              "play --as white", "uci"})
    EXPECT_EQ(run(command).status, 0) << command;
  for (const char* command :
       {"query start", "solve --game achi", "stats", "verify", "play --level perfect"}) {
    const Result result = run(command);
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, HasSubstr("no folder for the database"));
  }
}

TEST(Threads, ThatCannotStartAreAFailureOfTheSystem) {
  if (!has_plain_gcc_runtime)
    GTEST_SKIP() << "LLVM's OpenMP aborts, and a sanitizer needs all the address space";
  const Scratch scratch;
  const std::string database = " --db " + scratch.path().string();
  const Result solving =
      run_shell("ulimit -v 4000000; OMP_STACKSIZE=8G morris solve --game achi --threads 2" + database);
  EXPECT_EQ(solving.status, 4) << solving.err;
  const Result serving = run_shell("ulimit -s 8192 -v 300000; timeout 60 morris serve --port 0" + database);
  EXPECT_EQ(serving.status, 4);
  EXPECT_EQ(serving.out, "");
  EXPECT_THAT(serving.err, HasSubstr("cannot start the server's"));
}

}  // namespace
}  // namespace morris::test
