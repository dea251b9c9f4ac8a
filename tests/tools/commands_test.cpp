// The commands query, analyze, play, uci and games, as a user runs them.
#include <gmock/gmock.h>

#include "tests/tools/small_games.hpp"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* lost_in_26 = "black=a4,d5,g4 white=d7,g1,g7 turn=black";

TEST(Query, GivesEveryMoveAndTheLineAsJson) {
  const Json answer = objects(on_endgames({"query", lost_in_26, "--json", "--line", "--fen"})).at(0);
  EXPECT_EQ(answer["value"], "loss");
  EXPECT_EQ(answer["plies"], 26);
  EXPECT_EQ(answer["moves"].size(), 54U);
  EXPECT_EQ(answer["moves"][0]["move"], answer["best"]);
  ASSERT_EQ(answer["line"].size(), 26U);

  std::string moves;
  for (const Json& move : answer["line"]) moves += move.get<std::string>() + ' ';
  const Json end = objects(on_endgames({"query", answer["fen"], "--moves", moves, "--json"})).at(0);
  EXPECT_EQ(end["plies"], 0);
  EXPECT_EQ(end["best"], nullptr);
}

TEST(Query, SaysInJsonThatAWinMayNotAdvance) {
  const Result result = run_morris({"query", lost_in_26, "--moves", "a4-a7", "--json", "--db",
                                    solved_database("nine-mens-morris", 3, false)});
  EXPECT_THAT(result.out, HasSubstr(R"("progress": false)"));
}

TEST(Query, DrawsTheBoardAndSaysWhoStarted) {
  EXPECT_THAT(
      on_holes({"query", "--moves", "a1 b2", "--first", "white"}).out,
      AllOf(StartsWith(
                " 3  +---+---+\n    |   |   |\n 2  +---B---+\n    |   |   |\n 1  W---+---+\n    a   b   c\n"),
            HasSubstr("White moves first."), HasSubstr("Value: a draw.")));
}

TEST(Query, GroupsALongListByValue) {
  const std::string out = on_endgames({"query", lost_in_26}).out;
  const std::string list = out.substr(out.find("Each move"));
  EXPECT_THAT(list, HasSubstr("\n  loss in 26: d5-a7\n  loss in 20: a4-a7\n  loss in 2: "));
  EXPECT_EQ(std::ranges::count(list, '-'), 54);
  EXPECT_LT(std::ranges::count(list, '\n'), 10);
}

TEST(Query, AnswersEachOfSeveralPastedPositions) {
  EXPECT_EQ(
      objects(on_endgames({"query", "--json", std::string(lost_in_26) + "\r\n\r\n" + lost_in_26})).size(),
      2U);
  EXPECT_EQ(
      objects(on_endgames({"query", "--json", "black=a4,d5,g4\nwhite=d7,g1,g7\nturn=black"})).at(0)["plies"],
      26);
}

TEST(Query, AnswersAPendingCapture) {
  const Json answer = objects(on_endgames({"query", "black=a7,d7,g7", "white=a1,b2,c3", "turn=black",
                                           "capture=pending", "--json"}))
                          .at(0);
  EXPECT_EQ(answer["plies"], 1);
  EXPECT_THAT(answer["best"].get<std::string>(), StartsWith("x"));
}

TEST(Query, FailsWithTheRightStatus) {
  const Result missing = on_endgames({"query", "start"});
  EXPECT_EQ(missing.status, 3);
  EXPECT_EQ(missing.out, "");
  EXPECT_THAT(missing.err, HasSubstr(" solve"));
  EXPECT_EQ(on_endgames({"query", "start", "--fen"}).status, 0);
  EXPECT_EQ(on_endgames({"query"}).status, 2);
  EXPECT_EQ(on_endgames({"query", "--moves", "d6 f4 d6"}).status, 2);
  EXPECT_EQ(on_endgames({"query", "--batch", "/no/such/file"}).status, 2);
}

TEST(Batch, GoesOnAfterFailuresAndExitsWithTheLowest) {
  const Result result =
      on_endgames({"query", "--batch", "-", "--json"}, std::string("My positions\r\n\r\n") + lost_in_26 +
                                                           "\r\n# note\nstart\nnonsense\n" +
                                                           std::string(5000, 'a') + '\n' + lost_in_26);
  const std::vector<Json> answers = objects(result);
  EXPECT_EQ(result.status, 2);
  ASSERT_EQ(answers.size(), 5U);
  EXPECT_EQ(answers[1]["kind"], "missing");
  EXPECT_EQ(answers[1]["line"], 5);
  EXPECT_EQ(answers[2]["kind"], "input");
  EXPECT_EQ(answers[3]["error"], "a line holds at most 4096 bytes");
  EXPECT_EQ(answers[4], answers[0]);
}

TEST(Batch, ReportsDamage) {
  const Scratch copy;
  std::filesystem::copy(solved_database("nine-holes"), copy.path(), std::filesystem::copy_options::recursive);
  write_file(copy.path() / "nine-holes" / "0-0-3-3.wins", "");
  const Result result = run_morris(
      {"query", "--batch", "-", "--json", "--game", "nine-holes", "--db", copy.path()}, "start\nturn=\n");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(objects(result).at(0)["kind"], "damaged");
}

TEST(Batch, KeepsTheOrderOnAnyNumberOfThreads) {
  // The positions are of several subspaces, since those are answered in turn, and fill more than one round.
  const std::array<std::string, 4> positions = {
      "black=a1 white= black-hand=2 white-hand=3 turn=white",
      "black=a1,a2,b3 white=b1,b2,c3 black-hand=0 white-hand=0 turn=black",
      "black= white= black-hand=3 white-hand=3 turn=black", "turn="};
  const auto position_on = [&](std::size_t line) { return positions[line * line / 7 % positions.size()]; };
  std::string input;
  for (std::size_t line = 1; line <= 3000; ++line) input += position_on(line) + '\n';
  const Result one = on_holes({"query", "--batch", "-", "--json", "--threads", "1"}, input);
  std::size_t line = 0;
  for (const auto& answer : objects(one)) {
    ASSERT_EQ(answer.value("position", "turn="), position_on(++line));
    ASSERT_EQ(answer.value("line", line), line);
  }
  EXPECT_EQ(line, 3000);
  EXPECT_TRUE(one.out == on_holes({"query", "--batch", "-", "--json", "--threads", "3"}, input).out);
}

TEST(Batch, AnswersAProgramThatWaits) {
  const Result result = run_shell("coproc morris query --batch - --json --game nine-holes --db '" +
                                  solved_database("nine-holes").string() +
                                  "'; for q in nonsense start; do echo $q >&${COPROC[1]}; read -r -t 30 a "
                                  "<&${COPROC[0]}; echo \"$a\"; done");
  EXPECT_EQ(objects(result).at(0)["kind"], "input");
  EXPECT_EQ(objects(result).at(1)["value"], "draw");
}

TEST(Analyze, LeadsWithTheMoveThatDecidedTheGame) {
  const Result result = on_holes({"analyze"}, "[White \"\x1b[2J\"]\n1. A1 B2 2. A2 C3 3. A3");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out,
              AllOf(StartsWith("2... C3 lost the game (ply 4): Black threw away a draw; better was a3"),
                    Not(HasSubstr("\x1b"))));
}

TEST(Analyze, NamesTheBetterMoveInPlayOksNumbersToo) {
  const Result result = on_endgames({"analyze"}, "white=a7,d7,c3 black=d6,f6,d2 turn=white\n30. 16-22");
  EXPECT_THAT(result.out,
              AllOf(StartsWith("30. 16-22 "), testing::ContainsRegex("better was 16-3x[0-9]+ = c3-g7x")));
}

TEST(Analyze, GoesOnAfterABadGame) {
  const Result result = on_holes({"analyze", "-", "--json"}, "a1 a1 *\na1 b2 a2 c3 a3 *");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("line 1, column 4: a1 is occupied"));
  Json mistake = objects(result).at(1)["moves"][3];
  mistake["best_try"].erase("chance");
  EXPECT_EQ(
      mistake,
      Json::parse(R"({"ply": 4, "side": "white", "move": "c3", "value": "loss", "plies": 2, "best": "a3",
      "mistake": true, "inaccuracy": false, "best_try": {"replies": 5, "losing_replies": 4}})"));
}

TEST(Analyze, KeepsTheOrderOfManyGamesOnAnyNumberOfThreads) {
  const std::array games = {"a1 b2 a2 c3 a3 *\n", "b2 a1 *\n", "c3 a1 b1 *\n"};
  std::string text;
  for (std::size_t i = 0; i < 300; ++i) text += i % 230 == 7 ? "a1 a1 *\n" : games.at(i % 3);
  const Result result = on_holes({"analyze", "--json", "--threads", "3"}, text);
  EXPECT_EQ(result.out, on_holes({"analyze", "--json", "--threads", "1"}, text).out);
  const auto judged = objects(result);
  ASSERT_EQ(judged.size(), 300U);
  for (std::size_t i = 0; i < judged.size(); ++i) {
    ASSERT_EQ(judged[i].contains("error"), i % 230 == 7) << i;
    if (i % 230 == 7) continue;
    ASSERT_EQ(judged[i]["moves"], judged[i % 3]["moves"]) << i;
  }
}

TEST(Analyze, JudgesWhatItCan) {
  const Result result =
      on_endgames({"analyze", "--json"}, "black=a7,d7,g4 white=a1,b2,c3,e5 turn=black\ng4-g7xe5 a1-d1");
  EXPECT_EQ(result.status, 3);
  EXPECT_NE(objects(result).at(0)["moves"][1]["value"], "unknown");
  EXPECT_EQ(objects(on_endgames({"analyze", "--json"}, "d6")).at(0)["moves"][0]["value"], "unknown");
}

TEST(Analyze, ReadsItsOwnPgn) {
  const std::string record = "a1! {mine} b2 (c3) a2 c3 a3";
  const std::string pgn = on_holes({"analyze", "--pgn"}, record).out;
  EXPECT_THAT(pgn, AllOf(HasSubstr("a1! {mine}"), HasSubstr("(1... c3)"), HasSubstr("c3 $4"),
                         HasSubstr("[First \"?\"]")));
  EXPECT_EQ(objects(on_holes({"analyze", "--json"}, pgn)).at(0)["moves"],
            objects(on_holes({"analyze", "--json"}, record)).at(0)["moves"]);
}

TEST(Play, LetsFriendsPlayToTheEnd) {
  EXPECT_THAT(on_holes({"play", "--as", "both"}, "a1\na1\nc1\nundo\nb2\na2\nhint\nc3\nA3\n").out,
              AllOf(HasSubstr("a1 is occupied"), HasSubstr("Hint: a3 (draw)"),
                    HasSubstr("Black wins: three in a row"), HasSubstr("1... a1 2. b2 a2 3. c3 a3 0-1")));
}

TEST(Play, AsksForACaptureAndTakesAResignation) {
  EXPECT_THAT(on_endgames({"play", "--as", "both"}, "a7\nd6\nd7\nf4\ng7\nd6\nresign\n").out,
              AllOf(HasSubstr("Black to take a piece"), HasSubstr("g7xd6 0-1"),
                    HasSubstr("Black wins: White resigned")));
}

TEST(Play, RepeatsASeedAndNeedsTablesOnlyForPerfect) {
  const std::vector<std::string> hard = {"play", "--level", "hard", "--as", "white", "--seed", "5"};
  const Result result = on_endgames(hard, "undo\nhint\n");
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("Black plays"), HasSubstr("no move of yours"), HasSubstr("from a search")));
  EXPECT_EQ(result.out, on_endgames(hard, "undo\nhint\n").out);
  EXPECT_EQ(on_endgames({"play", "--level", "perfect"}).status, 3);
}

TEST(Uci, AnswersAMillAndThenItsCapture) {
  const std::string position = "position fen *****O**/@*@*@***/O******O w m s 3 0 3 0 0 0 0 1";
  EXPECT_THAT(on_endgames({"uci"}, "uci\nsetoption name X value 1\nisready\n" + position +
                                       "\ngo movetime 5\n" + position + " moves c3-g7\ngo\n")
                  .out,
              AllOf(HasSubstr("uciok\nreadyok\n"), HasSubstr("score mate 1 nodes 0 bestmove c3-g7\n"),
                    HasSubstr("bestmove x")));
}

TEST(Uci, ChoosesAmongTheSearchMoves) {
  const std::string position = "position fen *****O**/@*@*@***/O******O w m s 3 0 3 0 0 0 0 1";
  const auto go = [](const std::string& lines) { return on_endgames({"uci"}, lines + '\n').out; };
  EXPECT_THAT(go(position + "\ngo searchmoves a7-a4 c3-g7 movetime 5"),
              HasSubstr("mate 1 nodes 0 bestmove c3-g7\n"));
  EXPECT_THAT(go(position + "\ngo depth 3 searchmoves a7-a4"),
              AllOf(HasSubstr("bestmove a7-a4\n"), HasSubstr("mate -")));
  EXPECT_THAT(go(position + " moves c3-g7\ngo searchmoves xf4"), HasSubstr("bestmove xf4\n"));
  EXPECT_THAT(go("go searchmoves a1"), HasSubstr("\nbestmove a1\n"));
  EXPECT_EQ(go(position + "\ngo searchmoves a1"),
            "info string error: none of the searchmoves is legal\nbestmove none\n");
}

TEST(Uci, NeverAnswersForABadPositionAndSaysWhenItSearches) {
  EXPECT_EQ(
      on_endgames({"uci"}, "position startpos moves d6 d6\ngo infinite\nisready\nstop\nquit\nisready\n").out,
      "info string error: move 2: d6 is occupied\nreadyok\nbestmove none\n");
  EXPECT_THAT(on_endgames({"uci"}, "go\n").out,
              AllOf(HasSubstr("not perfect play"), HasSubstr("\nbestmove "), Not(HasSubstr("score"))));
}

TEST(Games, SaysWhatIsSolved) {
  EXPECT_THAT(on_endgames({"games"}).out, AllOf(HasSubstr("Partly solved: values for 1 of 498 subspaces"),
                                                HasSubstr("Not solved"), HasSubstr("Morabaraba")));
  EXPECT_THAT(on_holes({"games"}).out, AllOf(HasSubstr("Solved:"), Not(HasSubstr("Morabaraba"))));
}

TEST(Games, ReadsADefinitionAsSaved) {
  const Scratch folder;
  write_file(folder.path() / "game.json",
             "{\"name\": \"mine\", \"title\": \"M\xFChle\",\xA0\"pieces\": 3,\r\n"
             R"("points": ["a1", "b2", "c3"], "lines": [["a1", "b2", "c3"]]})");
  EXPECT_THAT(run_morris({"games", "--game", folder.path() / "game.json", "--db", folder.path()}).out,
              AllOf(HasSubstr("mine: Mühle"), HasSubstr("      /\n 1  +")));
}

}  // namespace
}  // namespace morris::test
