// The commands on a pack in one file, here and at a URL.
#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/support/web_host.hpp"

namespace morris::test {
namespace {

TEST(BundleCommands, EachReadsAFileAndAURLAsItDoesTheFolder) {
  const Scratch scratch;
  const WebHost host(scratch.path());
  write_file(scratch.path() / "mine.json", R"({"base": "nine-holes", "name": "mine", "pieces": 4})");
  const auto run = [&](const std::string& line) {
    const Result result = run_shell(fmt::format("cd '{}' && {}", scratch.path().string(), line));
    EXPECT_EQ(result.status, 0) << line << '\n' << result.err;
    return result.out;
  };
  run("morris solve --game mine.json --db db && morris pack --game mine.json --db db --to mine.morris");
  for (const char* command :
       {"morris query --moves 'a1 b2' --line --json", "echo '1. a1 a2 2. b1 b2' | morris analyze -",
        "morris stats --json", "morris openings --plies 2", "morris export --up-to 4",
        "morris puzzles --count 2",
        "printf 'position startpos moves a1\\ngo\\n' | morris uci | grep -c bestmove"}) {
    const std::string line = command;
    const auto with = [&](const std::string& database) {
      return run(fmt::format("export MORRIS_DB=\"{}\"; {}", database, line));
    };
    const std::string right = with("db/$(ls db)");
    EXPECT_EQ(with("mine.morris"), right) << line;
    EXPECT_EQ(with(host.url("mine.morris")), right) << line;
  }
  EXPECT_THAT(run("morris verify --full --db " + host.url("mine.morris")), testing::HasSubstr("PROVED"));
  EXPECT_THAT(run("mkdir new && cd new && morris download --db " + host.url("mine.morris") +
                  " && cmp {.,..}/mine.morris"),
              testing::StartsWith("Downloaded mine.morris: "));
}

TEST(BundleCommands, TellFailuresApartByTheirStatuses) {
  const Scratch scratch;
  const WebHost host(scratch.path());
  write_file(scratch.path() / "page.morris", "<html>");
  const std::map<std::string, int> statuses = {{scratch.path() / "page.morris", 1},
                                               {host.url("page.morris"), 1},
                                               {host.url("no-site"), 2},
                                               {scratch.path() / "none.morris", 3},
                                               {host.url("none.morris"), 4}};
  for (const auto& [database, status] : statuses) {
    const Result result = run_morris({"query", "start", "--db", database});
    EXPECT_EQ(result.status, status) << result.err;
    EXPECT_THAT(result.err,
                testing::AllOf(testing::HasSubstr(database), testing::Not(testing::HasSubstr(" solve"))));
  }
  EXPECT_EQ(run_morris({"download", "--db", scratch.path()}).status, 2);
}

}  // namespace
}  // namespace morris::test
