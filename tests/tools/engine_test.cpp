// The rules that `uci` is told, and what it and `play` do without the tables for perfect play.
#include <gmock/gmock.h>

#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "morris/sanmill.hpp"
#include "tests/tools/small_games.hpp"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

using OptionList = std::vector<std::pair<std::string, std::string>>;

SanmillGame rules_with_options(const OptionList& list, const std::string& game = "nine-mens-morris") {
  SanmillOptions options(Game::built_in(game));
  for (const auto& [name, value] : list) EXPECT_TRUE(options.set(name, value)) << name;
  return options.game();
}

/// A position in which White wins at once, but only by flying.
constexpr const char* flying_win = "position fen *****O**/@*@*@***/O******O w m s 3 0 3 0 0 0 0 1\n";

/// A position with four pieces a side, in which the side to move needs at least 15 plies to win.
Position first_long_win(const Database& database) {
  std::optional<Position> found;
  database.walk({4, 4, 0, 0}, [&](const Position& position, const Value& value) {
    if (value.outcome == Outcome::win && value.plies >= 15) found = position;
    return !found;
  });
  return found.value();
}

TEST(SanmillOptions, ChooseABuiltInGameWhereOneHasTheRules) {
  const auto chosen = [](const OptionList& list, const std::string& game = "nine-mens-morris") {
    const SanmillGame rules = rules_with_options(list, game);
    EXPECT_EQ(rules.definition, "");
    return rules.game.name();
  };
  EXPECT_EQ(chosen({{"piecescount", "12"}, {"has diagonal lines", "on"}}), "twelve-mens-morris");
  EXPECT_EQ(chosen({{"piecescount", "12"}, {"hasdiagonallines", "true"}, {"boardfullaction", "4"}}),
            "morabaraba");
  EXPECT_EQ(chosen({{"piecescount", "9"}, {"hasdiagonallines", "false"}}, "morabaraba"), "nine-mens-morris");
  EXPECT_EQ(chosen({{"boardfullaction", "2"}, {"stopplacingwhentwoemptysquares", "true"}}),
            "nine-mens-morris");
  EXPECT_EQ(chosen({{"piecescount", "6"}}, "five-mens-morris"), "six-mens-morris");
  EXPECT_EQ(chosen({{"maymoveinplacingphase", "true"}}, "lasker-morris"), "lasker-morris");
  for (const std::string& name : Game::built_in_names()) EXPECT_EQ(chosen({{"nmoverule", "0"}}, name), name);
}

TEST(SanmillOptions, BecomeTheKeysOfADefinition) {
  for (const auto& [list, keys] : std::vector<std::pair<OptionList, std::string>>{
           {{{"mayfly", "false"}}, R"("flying":0)"},
           {{{"flypiececount", "4"}}, R"("flying":4)"},
           {{{"piececount", "10"}}, R"("pieces":10)"},
           {{{"mayremovemultiple", "true"}}, R"("double-mill":"takes-two")"},
           {{{"mayremovefrommillsalways", "true"}}, R"("take-from-mills":true)"},
           {{{"stalemateaction", "4"}}, R"("blocked":"draws")"},
           {{{"mayfly", "false"}, {"maymoveinplacingphase", "true"}},
            R"("flying":0,"move-with-hand":true)"}}) {
    const SanmillGame rules = rules_with_options(list);
    EXPECT_EQ(rules.definition, R"({"base":"nine-mens-morris",)" + keys + '}');
    EXPECT_EQ(rules_text(rules.game), rules_text(Game::from_json(rules.definition)));
  }
}

TEST(SanmillOptions, RefuseByNameWhatNoDefinitionHas) {
  for (const auto& [list, name] : std::vector<std::pair<OptionList, std::string>>{
           {{{"onetimeusemill", "true"}}, "OneTimeUseMill true"},
           {{{"leapcaptureenabled", "true"}}, "LeapCaptureEnabled"},
           {{{"piecesatleastcount", "4"}}, "PiecesAtLeastCount 4"},
           {{{"stalemateaction", "1"}}, "StalemateAction 1"},
           {{{"endgamenmoverule", "10"}}, "EndgameNMoveRule 10"},
           {{{"endgamenmoverule", "100"}, {"nmoverule", "200"}}, "EndgameNMoveRule 100"},
           {{{"maymoveinplacingphase", "true"}}, "MayMoveInPlacingPhase"},
           {{{"mayremovemultiple", "true"}, {"hasdiagonallines", "true"}}, "MayRemoveMultiple"},
           {{{"piecescount", "12"}, {"boardfullaction", "1"}}, "BoardFullAction 1"},
           {{{"piecescount", "12"}, {"stalemateaction", "4"}}, "BoardFullAction 0"},
           {{{"piecescount", "12"}, {"stopplacingwhentwoemptysquares", "true"}}, "StopPlacing"},
           {{{"mayfly", "perhaps"}}, "MayFly is true or false"}}) {
    try {
      static_cast<void>(rules_with_options(list));
      ADD_FAILURE() << name;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr(name));
    }
  }
}

TEST(UciRules, TakeSanmillsDefaultsInSilence) {
  std::string lines;
  for (const char* option : {"SkillLevel value 1",
                             "Clear Hash",
                             "PiecesCount value 9",
                             "flyPieceCount value 3",
                             "PiecesAtLeastCount value 3",
                             "HasDiagonalLines value false",
                             "MillFormationActionInPlacingPhase value 0",
                             "MayMoveInPlacingPhase value false",
                             "IsDefenderMoveFirst value false",
                             "MayRemoveMultiple value false",
                             "MayRemoveFromMillsAlways value false",
                             "RestrictRepeatedMillsFormation value false",
                             "OneTimeUseMill value false",
                             "CustodianCaptureEnabled value false",
                             "LeapCaptureOnCrossLines value true",
                             "BoardFullAction value 0",
                             "StopPlacingWhenTwoEmptySquares value false",
                             "StalemateAction value 0",
                             "MayFly value true",
                             "EndgameNMoveRule value 100",
                             "NMoveRule value 100",
                             "ThreefoldRepetitionRule value true"})
    lines += std::string("setoption name ") + option + '\n';
  EXPECT_EQ(on_endgames({"uci"}, lines + flying_win + "go\n").out,
            "info depth 1 score mate 1 nodes 0 bestmove c3-g7\n");
}

TEST(UciRules, GiveNoMoveUntilARefusedOptionIsSetBack) {
  const std::string refusal = "info string error: OneTimeUseMill true cannot be played: only false can\n";
  EXPECT_EQ(on_endgames({"uci"}, std::string("setoption name OneTimeUseMill value true\nucinewgame\n") +
                                     flying_win + "go\nsetoption name OneTimeUseMill value false\ngo\n")
                .out,
            refusal + refusal + "bestmove none\ninfo depth 1 score mate 1 nodes 0 bestmove c3-g7\n");
}

TEST(UciRules, HaveARemedyThatWorksAsPrinted) {
  const Scratch folder;
  write_file(folder.path() / "mine.json", R"({"base": "nine-holes", "name": "mine", "move-limit": 6})");
  for (const auto& [game, option] :
       OptionList{{"achi", "MayFly value true"}, {folder.path() / "mine.json", "NMoveRule value 0"}}) {
    const std::vector<std::string> engine = {"uci", "--game", game, "--db", folder.path()};
    const std::string lines = "setoption name " + option + "\ngo\n";
    const std::string said = run_morris(engine, lines).out;
    ASSERT_THAT(said, AllOf(HasSubstr("echo '"), Not(HasSubstr("score"))));
    const std::size_t command = said.find("echo '");
    ASSERT_EQ(run_shell(said.substr(command, said.find('\n', command) - command)).status, 0) << said;
    EXPECT_THAT(run_morris(engine, lines).out, AllOf(HasSubstr("score"), Not(HasSubstr("info string"))));
  }
}

TEST(UciRules, DoNotFlyWhenToldNotTo) {
  EXPECT_THAT(on_endgames({"uci"}, std::string(flying_win) + "setoption name MayFly value false\ngo\n").out,
              AllOf(Not(HasSubstr("bestmove c3-g7")), HasSubstr("\nbestmove "), Not(HasSubstr("score"))));
}

TEST(UciScores, AreOfWinsThatNoLimitCanTakeAway) {
  const auto go = [](const std::string& limit, int clock) {
    const std::string option = limit.empty() ? "" : "setoption name NMoveRule value " + limit + '\n';
    return on_endgames({"uci"}, option + "position fen O@*OO*@*/***@****/******** b m s 3 0 3 0 0 0 " +
                                    std::to_string(clock) + " 80\ngo\n")
        .out;
  };
  const auto plain_win = AllOf(HasSubstr("mate -25"), Not(HasSubstr("info string")));
  EXPECT_THAT(go("100", 75), plain_win);
  EXPECT_THAT(go("100", 76), AllOf(HasSubstr("not perfect play"), Not(HasSubstr("score"))));
  EXPECT_THAT(go("", 75), plain_win);
  EXPECT_THAT(go("", 76), AllOf(HasSubstr("50-move rule"), HasSubstr("mate -25")));
  EXPECT_THAT(go("0", 76), plain_win);
}

TEST(ValuesAlone, KeepAWinButNeverPassForPerfectPlay) {
  const Database full = opened("five-mens-morris", 4);
  const Position won = first_long_win(full);
  const std::string text = to_text(full.game(), won);
  const auto run = [](std::vector<std::string> arguments, const std::string& input) {
    arguments.insert(arguments.end(),
                     {"--game", "five-mens-morris", "--db", solved_database("five-mens-morris", 4, false)});
    return run_morris(arguments, input);
  };
  const std::string said = run({"uci"}, "position fen " + text + "\ngo\n").out;
  EXPECT_THAT(said, AllOf(HasSubstr("not perfect play"), Not(HasSubstr("score"))));
  const Move move = parse_move(full.game(), said.substr(said.rfind(' ') + 1));
  EXPECT_EQ(full.outcome(full.game().play(won, move)), Outcome::loss);

  EXPECT_THAT(run({"play", text, "--as", "both"}, "hint\n").out,
              AllOf(HasSubstr("may bring it no nearer"), HasSubstr(" solve ")));
  const Result perfect = run({"play", text, "--level", "perfect"}, "");
  EXPECT_EQ(perfect.status, 3);
  EXPECT_EQ(perfect.out, "");
}

/// What `analyze` makes of the record that `play` ends with.
std::string analysis_of_play(const Result& played, decltype(&on_holes) run = on_holes) {
  const Result analysed = run({"analyze", "--json"}, played.out.substr(played.out.rfind("\n[Event ")));
  EXPECT_EQ(analysed.status, 0) << analysed.err;
  return analysed.out;
}

TEST(PlayRecord, StatesItsStartAndItsResult) {
  const std::string start = "black=a1,b1,c2 white=a2,a3,b3 turn=white";
  const std::string there_and_back = "b3-c3\nc2-b2\nc3-b3\nb2-c2\n";
  EXPECT_THAT(analysis_of_play(on_holes({"play", start, "--as", "both"}, there_and_back + there_and_back)),
              AllOf(HasSubstr("drawn by repetition"), HasSubstr("black=a1,b1,c2 white=a2,a3,b3")));
  EXPECT_THAT(analysis_of_play(on_holes({"play", "--first", "white", "--as", "both"}, "a1\nb2\nresign\n")),
              AllOf(HasSubstr("Black won: White resigned"), Not(HasSubstr("contradicts"))));
  EXPECT_THAT(analysis_of_play(on_holes({"play", "--as", "both"}, "a1\nb2\nresign\n")),
              HasSubstr("White won: Black resigned"));
  // This game is resigned between a mill and its capture.
  EXPECT_THAT(
      analysis_of_play(on_endgames({"play", "black=a1,a4,d7 white=b2,d5,f4 turn=black", "--as", "both"},
                                   "d7-a7\nresign\n"),
                       on_endgames),
      HasSubstr("White won: Black resigned"));
}

TEST(PlayRecord, OutlivesAnErrorInMidGame) {
  const Result result =
      on_holes({"play", "--as", "both"}, "a1\nb2\n" + std::string(std::size_t{17} << 20, 'x'));
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, AllOf(HasSubstr("black=a1 white=b2"), EndsWith("b2 *\n")));
}

}  // namespace
}  // namespace morris::test
