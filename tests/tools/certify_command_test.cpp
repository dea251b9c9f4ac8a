#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace morris::test {
namespace {

class CertifyCommand : public testing::Test {
 protected:
  [[nodiscard]] Result run(const std::string& line) const {
    return run_shell(fmt::format("cd '{}' && export MORRIS_DB=db && {}", scratch.path().string(), line));
  }

  Scratch scratch;
};

TEST_F(CertifyCommand, NamesTheSolveThatItNeedsAndThenWrites) {
  const std::string certify = "morris certify --game five-mens-morris --to five";
  ASSERT_EQ(run("morris solve --game five-mens-morris --depths none").status, 0);
  const Result missing = run(certify);
  EXPECT_EQ(missing.status, 3);
  ASSERT_EQ(run(missing.err.substr(missing.err.find("\n  ") + 1)).status, 0) << missing.err;

  EXPECT_THAT(run(certify + " --dry-run").out, testing::ContainsRegex("memory .*disk .*time "));
  EXPECT_FALSE(exists(scratch.path() / "five"));
  EXPECT_THAT(run(certify).out, testing::StartsWith("Wrote five: "));
  EXPECT_THAT(read_file(scratch.path() / "five"),
              testing::StartsWith("morris certificate 1 five-mens-morris a3 "));
}

TEST_F(CertifyCommand, RefusesWhatNoCheckerCouldRead) {
  write_file(scratch.path() / "mine.json", R"({"base": "nine-holes", "name": "nine-holes", "pieces": 4})");
  const std::map<std::string, std::string> causes = {
      {"--game achi --to file", "no checker knows"},
      {"--game mine.json --to file", "no checker knows"},
      {"--game nine-holes --move-limit 10 --to file", "move limit"},
      {"--game nine-holes", "--to FILE"}};
  for (const auto& [arguments, cause] : causes) {
    const Result result = run("morris certify " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace morris::test
