// What `query` and `analyze` say of the files that they read, and what a coach gets from them.
#include <gmock/gmock.h>

#include "tests/tools/small_games.hpp"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string holes_options() {
  return " --game nine-holes --db '" + solved_database("nine-holes").string() + "' ";
}

TEST(Reading, SaysWhatIsOpenAndHowToSettleIt) {
  const std::string out = on_holes({"analyze"}, "a1 b2").out;
  EXPECT_THAT(out.substr(0, out.find('\n')),
              HasSubstr("moved first; to settle that, give --first white or --first black."));
  EXPECT_THAT(on_holes({"analyze", "--first", "black"}, "a1 b2").out,
              AllOf(Not(HasSubstr("to settle")), HasSubstr("Read as named points.")));
  EXPECT_THAT(on_holes({"analyze"}, "a1 b2 a2 c3 a3 0-1").out, HasSubstr("or --first black"));

  const nlohmann::json game = objects(on_endgames({"analyze", "--json"}, "1. 4 18 0-1")).at(0);
  EXPECT_EQ(game["notation"], "playok");
  EXPECT_EQ(game["also_legal_in"], "zero-based");
  EXPECT_EQ(game["finish"], "resigned");
  EXPECT_EQ(game["winner"], "black");
  EXPECT_THAT(on_endgames({"query", "--moves", "4, 18", "--fen", "--quiet"}).err,
              HasSubstr("try --notation playok or zero-based"));
  EXPECT_THAT(on_endgames({"query", "--moves", "d6 b2", "--fen"}).err,
              HasSubstr("try --first white or black"));
  EXPECT_THAT(on_endgames({"query", "d6", "f4"}).err, HasSubstr("give it after --moves"));
  EXPECT_EQ(on_endgames({"query", "--batch", "-", "--fen"}, "[4, 18]\n[0, 5]").out,
            on_endgames({"query", "--batch", "-", "--fen", "--first", "white"}, "d6 b2\na7 f6").out);
  EXPECT_EQ(on_endgames({"query", "--moves", "4, 18", "--fen", "--notation", "zero-based"}).out,
            on_endgames({"query", "--moves", "d6 b2", "--fen", "--first", "white"}).out);
  EXPECT_THAT(on_endgames({"analyze"}, "a1 b2 a2").err, HasSubstr("try --game nine-holes"));
}

TEST(Reading, RefusesAnotherNotationOnce) {
  std::string lines;
  for (int line = 0; line < 100; ++line) lines += "1. Qx" + std::to_string(line) + " *\n";
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"analyze"},
                                             {"analyze", "--json"},
                                             {"query", "--batch", "-"},
                                             {"query", "--batch", "-", "--json"}}) {
    const Result result = on_holes(command, lines);
    const std::string said = result.err.empty() ? result.out : result.err;
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(std::ranges::count(said, '\n'), 1) << said.substr(0, 1000);
    EXPECT_THAT(said, HasSubstr("--notation takes named, playok, zero-based"));
    EXPECT_THAT(on_holes(command, lines + "a1 b2 *\n").out, HasSubstr("draw"));
  }
}

TEST(Reading, TakesTheProgramsOwnOutputAsABatch) {
  const auto through_batch = [](const std::string& command) {
    const Result result = run_shell("morris " + command + holes_options() +
                                    "| morris query --batch - --json --first black" + holes_options());
    EXPECT_EQ(result.status, 0) << command;
    EXPECT_EQ(result.err, "") << command;
    return result.out;
  };
  const std::string answers = through_batch("export --sample 20");
  EXPECT_EQ(std::ranges::count(answers, '\n'), 20);
  EXPECT_EQ(through_batch("export --sample 20 --json"), answers);
  for (const char* options : {"", "--line", "--json --tries"})
    EXPECT_EQ(through_batch("export --sample 20" + holes_options() + "| morris query --batch - " + options),
              answers);
  EXPECT_EQ(through_batch("openings --plies 2 --format csv"), through_batch("openings --plies 2 --json"));
  EXPECT_NE(through_batch("export --from-play --sample 5"), "");
}

TEST(Reading, SendsATableOfPositionsFromAnalyzeToABatch) {
  for (const std::string& table :
       {on_holes({"export", "--sample", "3"}).out, std::string("My list\nid;FEN\np5;start\np6;start\n")}) {
    const Result result = on_holes({"analyze"}, table);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err.substr(0, result.err.find('\n')), HasSubstr("query --batch"));
  }
  EXPECT_EQ(on_holes({"analyze"}, "Best game, moves\na1 b2 *\n").status, 0);
}

TEST(Reading, GoesOnAfterABadGameWhoseCommentLooksLikeAHeader) {
  const Result result = on_holes(
      {"analyze", "--summary"},
      "[White \"A\"]\n{Themes: tempo, position, space}\n1. a1 a1 *\n\n[White \"Last\"]\n1. a1 b2 *\n");
  EXPECT_THAT(result.err, HasSubstr("a1 is occupied"));
  EXPECT_THAT(result.out, HasSubstr("Last"));
}

TEST(Reading, SkipsATitleHoweverLongThePositionsTake) {
  for (const std::string title : {"Endgames", "my endgames"}) {
    const Result result =
        run_shell("(echo " + title + "; sleep 0.4; echo start) | morris query --batch -" + holes_options());
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("for a title"));
    EXPECT_EQ(result.out, on_holes({"query", "--batch", "-"}, "start").out);
  }
  EXPECT_EQ(on_holes({"query", "--batch", "-"}, "Only a title").status, 2);
}

TEST(Summary, KeepsANameText) {
  const std::string season = R"([White "=1+\"1\", x"][Black "007"] a1 b2 a2 c3 a3 *)"
                             "\na1 a1";
  const Result csv = on_holes({"analyze", "--summary", "--format", "csv"}, season);
  EXPECT_EQ(csv.status, 2);
  EXPECT_EQ(csv.out,
            "player,games,wins,draws,losses,moves,mistakes,missed_wins,accuracy,unjudged\n"
            "\"'007\",1,0,0,1,2,1,0,0.5000,0\n\"'=1+\"\"1\"\", x\",1,1,0,0,3,0,0,1.0000,0\n");
  EXPECT_EQ(objects(on_holes({"analyze", "--summary", "--json"}, season)).at(0)["player"], "007");
  EXPECT_THAT(on_holes({"analyze", "--summary"}, season).out, HasSubstr("50.0%  007\n"));
}

TEST(PuzzlesCommand, WritesEachFormat) {
  const auto written = [](const char* format) {
    return on_holes({"puzzles", "--count", "2", "--kind", "save", "--format", format}).out;
  };
  const nlohmann::json puzzle = objects({.out = written("json")}).at(0);
  EXPECT_EQ(puzzle["kind"], "save");
  EXPECT_EQ(objects(on_holes({"query", puzzle["position"], "--json"})).at(0)["best"], puzzle["solution"]);
  EXPECT_EQ(objects(on_holes({"analyze", "--json"}, written("pgn"))).at(0)["moves"][0]["move"],
            puzzle["solution"]);
  for (const char* format : {"text", "html"}) {
    const std::string sheet = written(format);
    const std::size_t solution = sheet.find(puzzle["solution"].get<std::string>() + " draws");
    EXPECT_TRUE(solution != std::string::npos && solution > sheet.find("Solutions")) << format;
  }
  EXPECT_THAT(on_endgames({"puzzles"}).err, HasSubstr(" solve"));
}

}  // namespace
}  // namespace morris::test
