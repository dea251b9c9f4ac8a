// Move limits, variants, openings, hands and diagrams, as the commands show them.
#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/tools/small_games.hpp"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class RulesCommand : public testing::Test {
 protected:
  [[nodiscard]] Result run(const std::string& arguments) const {
    return run_shell("cd " + scratch.path().string() + " && morris " + arguments + " --db .");
  }

  /// Runs a command on Three Men's Morris, under a limit of 4.
  [[nodiscard]] Result limited(const std::string& arguments) const {
    return run(arguments + " --game three-mens-morris --move-limit 4");
  }

  Scratch scratch;
};

TEST_F(RulesCommand, ALimitHasItsOwnTablesAndFollowsTheClock) {
  ASSERT_EQ(run("solve --game three-mens-morris").status, 0);
  const std::string query = "query black=a1,b1,c2 white=a2,a3,b3 turn=black";
  const Result missing = limited(query);
  EXPECT_EQ(missing.status, 3);
  ASSERT_EQ(run_shell(missing.err.substr(missing.err.find("\n  "))).status, 0);

  const Json answer = Json::parse(limited(query + " clock=3 --json").out);
  EXPECT_EQ(answer["moves"][0],
            Json::parse(R"({"move": "c2-c1", "value": "win", "plies": null, "to_capture": 1})"));
  EXPECT_EQ(answer["moves"][1]["to_capture"], nullptr);
  EXPECT_THAT(limited(query + " clock=3").out,
              AllOf(HasSubstr("Clock: 3 of 4."), HasSubstr("Value: Black wins.")));
  EXPECT_THAT(limited(query + " clock=4").out, HasSubstr("A draw: the move limit was reached"));
  EXPECT_THAT(limited(query + " --moves 'c2-c3 a2-b2' --json").out, HasSubstr("turn=black clock=2"));
  EXPECT_THAT(limited("export --up-to 3 --min-plies 4").out,
              AllOf(StartsWith("position,value,plies,to_capture\n"), HasSubstr(",loss,,4\n")));
  ASSERT_EQ(limited("solve").status, 0);
  const Result placing = limited("export --subspace 0,0,3,3");
  EXPECT_THAT(placing.out, HasSubstr(",win,,1\n"));
  EXPECT_EQ(placing.err, "");
  EXPECT_FALSE(Json::parse(run(query + " --game three-mens-morris --json").out).contains("to_capture"));
}

// The expected values come from a plain solver of the moving phase.
TEST_F(RulesCommand, ALimitGivesTheValuesOfAnotherSolver) {
  ASSERT_EQ(run("solve --move-limit 20 --up-to 3").status, 0);
  for (const auto& [position, value] :
       {std::pair("black=a7,b4,g4 white=a4,b6,f6", "loss, 14 plies to capture"),
        std::pair("black=b4,d7,f6 white=a4,c4,c5", "loss, 20 plies to capture"),
        std::pair("black=a1,b6,g7 white=a7,f2,g4", "win, 19 plies to capture"),
        std::pair("black=b4,d1,d7 white=a4,a7,g7", "draw")}) {
    EXPECT_THAT(run_morris({"query", "--batch", "-", "--move-limit", "20", "--db", scratch.path()},
                           std::string(position) + " turn=black")
                    .out,
                HasSubstr('\t' + std::string(value) + '\t'));
  }
}

using SlowRulesCommand = RulesCommand;

TEST_F(SlowRulesCommand, AWinOfOverAHundredPliesGetsARemarkAndTheCommand) {
  const std::string game = " --game six-mens-morris";
  ASSERT_EQ(run("solve" + game).status, 0);
  const auto won_in = [&](const std::string& plies) {
    const std::string line =
        run("export --format jsonl --sample 1 --min-plies " + plies + " --max-plies " + plies + game).out;
    return Json::parse(line)["position"].get<std::string>();
  };
  EXPECT_THAT(run("query " + won_in("100") + game).out, Not(HasSubstr("--move-limit")));

  const std::string position = won_in("101");
  const std::string remark = run("query " + position + game).out;
  const std::string move = Json::parse(run("query --json " + position + game).out)["best"];
  write_file(scratch.path() / "game.txt", position + '\n' + move);
  EXPECT_THAT(run("analyze game.txt" + game).out,
              AllOf(HasSubstr("50-move rule"), HasSubstr("--move-limit 100 --db")));
  const std::size_t command = remark.find("\n  ", remark.find("50-move rule")) + 1;
  ASSERT_EQ(run_shell(remark.substr(command, remark.find('\n', command) - command)).status, 0);
  EXPECT_THAT(run("analyze game.txt --json --move-limit 100" + game).out, HasSubstr(R"("to_capture": )"));
}

TEST_F(RulesCommand, AFensCountersAreKeptWithOrWithoutALimit) {
  const std::string fen = "O*O*O***/@*@*@***/******** w m s 3 0 3 0 0 0 0 0 0 0 0 ";
  EXPECT_EQ(run("query --fen --move-limit 100 '" + fen + "37 50 ids:nodes'").out, fen + "37 50\n");
  EXPECT_EQ(run("query --fen '" + fen + "137 50'").out, fen + "137 50\n");
}

TEST_F(RulesCommand, AWrongLimitOrClockIsRefusedWithItsCause) {
  const std::string position = "black=a1,b2,c3 white=a4,b4,c4 turn=black";
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"solve --move-limit 0", "from 1 to 1000"},
           {"games --move-limit 1001", "from 1 to 1000"},
           {"solve --move-limit 100 --ranks", "has no ranks"},
           {"query " + position + " clock=70000", "the clock cannot be 70000"},
           {"query --move-limit 4 " + position + " clock=5", "past the move limit of 4"},
           {"query --move-limit 4 " + position + " clock=-1", "clock= takes a number of plies"},
           {"query --move-limit 4 " + position + " clock=4 --moves a1-d1", "drawn by the move limit"},
           {"query --move-limit 4 'O*O*O***/@*@*@***/******** w m s 3 0 3 0 0 0 5 9'",
            "field 11 of the FEN"}}) {
    const Result result = run(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST_F(RulesCommand, TheEngineTakesALimitAndFallsBackOnTheTablesWithout) {
  const auto session = [&] {
    return run_morris({"uci", "--game", "three-mens-morris", "--db", scratch.path()},
                      "uci\nposition startpos\nsetoption name NMoveRule value x\nsetoption name NMoveRule "
                      "value 4\ngo\n")
        .out;
  };
  ASSERT_EQ(run("solve --game three-mens-morris").status, 0);
  EXPECT_THAT(session(), AllOf(HasSubstr("option name NMoveRule"), HasSubstr("error: NMoveRule is a number"),
                               HasSubstr("as if there were no move limit"), HasSubstr("--move-limit 4"),
                               HasSubstr("\nbestmove b2")));
  ASSERT_EQ(limited("solve").status, 0);
  EXPECT_THAT(session(), AllOf(Not(HasSubstr("as if")), HasSubstr("score cp 80 nodes 0 bestmove b2")));
}

TEST_F(RulesCommand, TakeNoneIsExplainedOnce) {
  write_file(scratch.path() / "none.json", R"({"base": "five-mens-morris", "all-in-mills": "take-none"})");
  const std::string said = run("solve --game none.json --up-to 3").err;
  EXPECT_NE(said.find("no-capture"), std::string::npos);
  EXPECT_EQ(said.find("no-capture"), said.rfind("no-capture"));
  EXPECT_THAT(run("solve --game five-mens-morris --up-to 3").err, Not(HasSubstr("no-capture")));
}

TEST_F(RulesCommand, OpeningsComeOnceUpToSymmetryForTheSideThatMoved) {
  EXPECT_EQ(run("openings --plies 1 --game three-mens-morris").status, 3);
  ASSERT_EQ(run("solve --game three-mens-morris").status, 0);
  EXPECT_THAT(run("openings --plies 1 --game three-mens-morris --format csv").out,
              AllOf(StartsWith("moves,value,plies\na1,"), HasSubstr("\nb2,win,9\n")));
  // These counts are those of noughts and crosses.
  EXPECT_EQ(Json::parse(run("openings --plies 2 --game three-mens-morris --format json").out).size(), 12U);
  EXPECT_THAT(run("openings --plies 3 --game three-mens-morris").out, HasSubstr("\n38 positions"));
}

TEST_F(RulesCommand, HandsAreSolvedShownAndCounted) {
  ASSERT_EQ(run("solve --game achi").status, 0);
  const Json before = Json::parse(run("stats --game achi --format json").out);
  const Result missing = run("stats --game achi --hands");
  EXPECT_THAT(missing.err, HasSubstr("--hands"));
  ASSERT_EQ(run_shell(missing.err.substr(missing.err.find("\n  "))).status, 0);

  EXPECT_THAT(
      run("stats --game achi --hands --format csv").out,
      AllOf(StartsWith("first_hand,second_hand,value,plies\n3,3,win,9\n"), HasSubstr("\n4,4,win,11\n")));
  const Json after = Json::parse(run("stats --game achi --format json").out);
  EXPECT_EQ(after["subtotal"], before["total"]);
  EXPECT_GT(after["total"]["positions"], before["total"]["positions"]);
  EXPECT_EQ(after["subspaces"].back()["handicap"], true);
  EXPECT_THAT(run("stats --game achi").out, HasSubstr("\n0-0-3-4 "));
}

TEST_F(RulesCommand, AHandicapIsCountedEvenWhereNothingElseIsSolved) {
  ASSERT_EQ(run("solve --game achi --for 'black-hand=3 white-hand=3 turn=black' --for 'black-hand=3 "
                "white-hand=4 turn=black'")
                .status,
            0);
  EXPECT_THAT(run("stats --game achi --format csv").out,
              AllOf(HasSubstr("\n0,0,3,3,"), HasSubstr("\n0,0,3,4,")));
}

TEST_F(RulesCommand, ADiagramNeedsTablesOnlyForItsValues) {
  const std::string query = "query --game three-mens-morris --moves 'b2 a1' --svg";
  const std::string plain = run(query).out;
  EXPECT_THAT(plain, AllOf(StartsWith("<svg "), HasSubstr("Black to move. In hand: Black 2, White 2."),
                           Not(HasSubstr("Value"))));
  EXPECT_EQ(run(query + " --values").status, 3);
  ASSERT_EQ(run("solve --game three-mens-morris").status, 0);
  const Json answer = Json::parse(run("query --game three-mens-morris --moves 'b2 a1' --json").out);
  const std::string valued = run(query + " --values").out;
  for (const Json& move : answer["moves"])
    EXPECT_THAT(valued, HasSubstr('>' + move["move"].get<std::string>() + '<'));
  EXPECT_THAT(valued, HasSubstr(">W" + answer["plies"].dump() + '<'));
}

}  // namespace
}  // namespace morris::test
