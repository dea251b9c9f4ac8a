// Ranks and tries, as the commands show them.
#include <gmock/gmock.h>

#include "morris/solve.hpp"
#include "tests/support/program.hpp"
#include "tests/support/solved.hpp"
#include "tests/tools/small_games.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// By e5-d5 alone, Black makes White take a piece, and so gets to fly.
constexpr const char* conceding = "black=b2,c4,e5,f2 white=a1,a7,g1,g7 turn=black";

Result run_ranked(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.end(), {"--db", ranked_database("nine-mens-morris", 4)});
  return run_morris(arguments, input);
}

// The expected ranks come from a plain solver, whose counts equal those of Malom's own.
TEST(SlowDraws, AreCountedByRankAsAnotherSolverDoes) {
  EXPECT_EQ(
      run_ranked({"stats", "--ranks", "--format", "csv"}).out,
      "mover,other,mover_hand,other_hand,rank,draws\n3,3,0,0,0,269\n3,4,0,0,2,658117\n4,3,0,0,-2,681906\n"
      "4,4,0,0,-2,258\n4,4,0,0,0,3223740\n4,4,0,0,2,1411\n");
  const Json stats = Json::parse(run_ranked({"stats", "--subspace", "4,3,0,0", "--format", "json"}).out);
  EXPECT_EQ(stats["subspaces"][0]["ranks"],
            Json::parse(R"([{"rank": -2, "ending": [4, 3], "positions": 681906}])"));
}

TEST(SlowDraws, HaveRanksInJsonAndTriesOnRequest) {
  const Json plain = Json::parse(run_ranked({"query", conceding, "--json"}).out);
  EXPECT_EQ(plain["rank"], 2);
  EXPECT_EQ(plain["ending"], Json::array({3, 4}));
  EXPECT_EQ(plain["moves"].front()["rank"], 2);
  EXPECT_EQ(plain["moves"].front().count("chance"), 0U);
  const Json tried =
      Json::parse(run_ranked({"query", "--batch", "-", "--json", "--tries", "--line"}, conceding).out);
  EXPECT_EQ(tried["line"][0], tried["best"]);
  for (const Json& move : tried["moves"]) {
    for (const char* field : {"rank", "ending", "replies", "losing_replies", "chance"})
      EXPECT_EQ(move.contains(field), move["value"] == "draw") << field;
  }
  const std::string text = run_ranked({"query", conceding}).out;
  EXPECT_THAT(text, HasSubstr("Value: a draw; Black can force 3 pieces against 4.\nBest move: " +
                              tried["best"].get<std::string>()));
  EXPECT_THAT(run_ranked({"play", conceding, "--as", "both"}, "hint\n").out,
              testing::ContainsRegex("Hint: [a-g1-7-]+ .draw; (best play ends|Black can force)"));
}

TEST(SlowDraws, ThatGiveUpRankAreInaccuracies) {
  const Json moves = Json::parse(run_ranked({"query", conceding, "--json"}).out)["moves"];
  const auto worse = std::ranges::find_if(moves, [](const Json& move) { return move.value("rank", 2) < 2; });
  ASSERT_NE(worse, moves.end());
  const std::string record = std::string(conceding) + '\n' + (*worse)["move"].get<std::string>() + '\n';
  const Json judged = Json::parse(run_ranked({"analyze", "--json"}, record).out);
  EXPECT_EQ(judged["decisive"], nullptr);
  EXPECT_EQ(judged["moves"][0]["mistake"], false);
  EXPECT_EQ(judged["moves"][0]["inaccuracy"], true);
  EXPECT_THAT(run_ranked({"analyze"}, record).out, HasSubstr("instead of 3 pieces against 4; better was"));
  EXPECT_THAT(run_ranked({"analyze", "--pgn"}, record).out, HasSubstr(" $6"));
}

TEST(SlowDraws, NameNoColourWhereNothingSaysWhoBegan) {
  const std::string out = run_morris({"query", "--game", "five-mens-morris", "--moves", "a1 c1 a3", "--db",
                                      ranked_database("five-mens-morris")})
                              .out;
  EXPECT_THAT(out.substr(out.find("Each move")),
              AllOf(HasSubstr(" player can force"), Not(HasSubstr("Black")), Not(HasSubstr("White"))));
}

TEST(Draws, AreListedAfterTheWins) {
  const Scratch scratch;
  solve(Database(Game::built_in("nine-mens-morris").with_move_limit(20), scratch.path()), {.up_to = 3});
  const std::string out = run_morris({"query", "black=a1,b6,g7 white=a7,f2,g4 turn=black", "--move-limit",
                                      "20", "--db", scratch.path()})
                              .out;
  EXPECT_THAT(out, HasSubstr("Each move, for Black:\n  win, 19 plies to capture: g7-f6 a1-b2\n  draw: "));
}

TEST(Draws, WithoutRanksSayHowToGetThemOrWhyThereAreNone) {
  const std::string tables = solved_database("nine-mens-morris", 3);
  const Result missing = run_morris({"stats", "--ranks", "--db", tables});
  EXPECT_EQ(missing.status, 3);
  EXPECT_THAT(missing.err, HasSubstr("--up-to 3 --ranks"));
  EXPECT_THAT(run_morris({"query", "black=b4,d7,g4 white=a4,a7,d6 turn=black", "--json", "--db", tables}).out,
              Not(HasSubstr("rank")));
  for (const auto& [game, cause] :
       {std::pair("achi", "nothing is captured"), std::pair("lasker-morris", "in hand")}) {
    const Scratch scratch;
    const Result refused = run_morris({"solve", "--ranks", "--game", game, "--db", scratch.path()});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace morris::test
