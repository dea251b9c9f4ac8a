// What all the commands share.
#include <gmock/gmock.h>

#include "tests/tools/small_games.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;

TEST(CommandLine, SuggestsTheNearestCommand) {
  for (const auto& [typed, meant] :
       {std::pair("qeury", "query"), {"SOLVE", "solve"}, {"puzzle", "puzzles"}, {"verfy", "verify"}}) {
    const Result result = run_morris({"--game", "achi", typed, "--json"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(std::string("did you mean '") + meant));
  }
  EXPECT_THAT(run_morris({"help", "xyzzy"}).err, HasSubstr("the commands are start, solve, "));
}

TEST(CommandLine, HasHelpAndBothSpellings) {
  EXPECT_EQ(run_morris({"help", "analyse"}).out, run_morris({"analyze", "--help"}).out);
  EXPECT_EQ(run_morris({"help"}).out, run_morris({"--help"}).out);
  EXPECT_THAT(on_holes({"analyse"}, "a1").out, HasSubstr("No move was a mistake"));
}

TEST(CommandLine, TakesJsonAsAFlagOrAFormat) {
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"query", "start"},
                                             {"analyze"},
                                             {"stats"},
                                             {"openings", "--plies", "1"},
                                             {"export", "--sample", "1"},
                                             {"puzzles", "--count", "1", "--kind", "save"}}) {
    const auto with = [&](std::vector<std::string> options) {
      options.insert(options.begin(), command.begin(), command.end());
      return on_holes(options, "a1");
    };
    EXPECT_TRUE(nlohmann::json::accept(with({"--json"}).out)) << command[0];
    EXPECT_EQ(with({"--json"}).out, with({"--format", "JSON", "--json"}).out);
  }
  EXPECT_TRUE(nlohmann::json::accept(on_holes({"verify", "--format", "json"}).out));
  EXPECT_THAT(on_holes({"stats", "--json", "--format", "csv"}).err, HasSubstr("choose one of"));
}

TEST(CommandLine, IsQuietButForResultsAndErrors) {
  const Scratch folder;
  const Result solved = run_morris({"--quiet", "solve", "--game", "achi", "--db", folder.path()});
  EXPECT_EQ(solved.err, "");
  EXPECT_THAT(solved.out, HasSubstr("a win"));
  EXPECT_THAT(on_endgames({"query", "start", "--quiet"}).err, HasSubstr(" solve"));
}

TEST(CommandLine, ComparesAPackWithWhatWasPacked) {
  const auto source_size = [](int solved_up_to) {
    const Scratch copy;
    const std::string out =
        run_morris({"pack", "--game", "five-mens-morris", "--up-to", "3", "--to", copy.path(), "--db",
                    solved_database("five-mens-morris", solved_up_to)})
            .out;
    return out.substr(out.rfind(", from "));
  };
  EXPECT_EQ(source_size(4), source_size(3));
}

TEST(CommandLine, CompletesAndDocumentsEveryOption) {
  const auto completed = [](const std::string& words) {
    return run_shell("eval \"$(morris completions bash)\"; COMP_WORDS=(morris " + words +
                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _morris; echo \"${COMPREPLY[*]}\"")
        .out;
  };
  EXPECT_EQ(completed("pu"), "puzzles\n");
  EXPECT_EQ(completed("--game la"), "lasker-morris\n");
  EXPECT_EQ(completed("--quiet analyze --notation z"), "zero-based\n");
  EXPECT_EQ(completed("analyze --s"), "--summary\n");
  EXPECT_EQ(completed("help ver"), "verify\n");

  const Result missing = run_shell(R"(page=$(morris manual | tr -d '\\')
    for command in $(morris manual | sed -n 's/^\.SS //p'); do morris help "$command"; done | grep -o -- '^  --[a-z-]*' | sort -u |
      while read -r option; do [[ $page == *"&${option}fR"* ]] && echo -n . || echo "$option"; done)");
  EXPECT_THAT(missing.out, testing::MatchesRegex("\\.{40,}"));
}

}  // namespace
}  // namespace morris::test
