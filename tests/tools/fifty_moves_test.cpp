// What answers from tables without a move limit say of the 50-move rule.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "morris/notation.hpp"
#include "morris/solve.hpp"
#include "tests/support/standard_game.hpp"
#include "tests/tools/small_games.hpp"

namespace morris {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Black wins in 25 plies, and the first capture ends the game.
std::string win_at_clock(int clock) {
  return fmt::format("black=c4,e5,f2 white=d3,d5,e3 turn=black clock={}", clock);
}

class FiftyMoveRule : public testing::Test {
 protected:
  FiftyMoveRule() { solve(unlimited, {.up_to = 3}); }

  void solve_limited() const { solve(limited, {.up_to = 3}); }

  [[nodiscard]] std::string run(std::vector<std::string> arguments, const std::string& input = "") const {
    arguments.insert(arguments.end(), {"--db", scratch.path()});
    return test::run_morris(arguments, input).out;
  }

  [[nodiscard]] test::Json answer_at(int clock) const {
    return test::Json::parse(run({"query", "--json", win_at_clock(clock)}));
  }

  test::Scratch scratch;
  Database unlimited{test::standard(), scratch.path()};
  Database limited{test::standard().with_move_limit(100), scratch.path()};
};

TEST_F(FiftyMoveRule, QualifiesEveryWinThatItMayTakeAway) {
  EXPECT_FALSE(answer_at(75).contains("fifty_moves"));
  EXPECT_TRUE(answer_at(76).at("fifty_moves").is_null());
  EXPECT_EQ(answer_at(99).at("fifty_moves"), "draw");
  const std::string unsure = "unless the 50-move rule draws it";
  EXPECT_THAT(run({"query", win_at_clock(96)}), HasSubstr("Black wins in 25 plies, " + unsure));
  EXPECT_THAT(run({"query", "--batch", "-"}, win_at_clock(96)), HasSubstr(unsure));
  EXPECT_THAT(run({"query", "--svg", "--values", win_at_clock(96)}), HasSubstr(unsure));
  EXPECT_THAT(run({"solve", "--for", win_at_clock(96)}), HasSubstr(unsure));
  EXPECT_THAT(run({"analyze"}, win_at_clock(96) + "\nf2-c3"), HasSubstr("win in 25, " + unsure));

  solve_limited();
  const test::Json late = answer_at(96);
  EXPECT_EQ(late.at("value"), "win");
  EXPECT_EQ(late.at("fifty_moves"), "draw");
  EXPECT_EQ(late.at("moves").at(0).at("fifty_moves"), "draw");
  EXPECT_FALSE(late.at("moves").back().contains("fifty_moves"));
}

TEST_F(FiftyMoveRule, AgreesWithTheTablesOfTheLimitAtEveryClock) {
  const auto unsure_answers = [&] {
    int unsure = 0;
    for (int clock = 70; clock < 100; ++clock) {
      const Answer answer =
          unlimited.query(parse_position(unlimited.game(), win_at_clock(clock)), Detail::full);
      const Database truth(limited.game(), scratch.path() / "apart");
      const Answer exact = truth.query(parse_position(limited.game(), win_at_clock(clock)));
      const auto check = [&](const Value& value, const Value& expected) {
        unsure += value.fifty_moves == FiftyMoves::unknown ? 1 : 0;
        EXPECT_EQ(value.under_fifty_moves().value_or(expected.outcome), expected.outcome) << clock;
      };
      check(answer.value, exact.value);
      for (const auto& [move, value, tried] : answer.moves)
        check(value, std::ranges::find(exact.moves, move, &ScoredMove::move)->value);
    }
    return unsure;
  };
  solve(Database(limited.game(), scratch.path() / "apart"), {.up_to = 3});
  EXPECT_GT(unsure_answers(), 0);
  solve_limited();
  EXPECT_EQ(unsure_answers(), 0);
}

TEST_F(FiftyMoveRule, JudgesARecordWhoseTagsNameIt) {
  const auto judged = [&](const std::string& tags, int clock, const std::string& moves) {
    const std::string record = fmt::format(R"({}[Position "{}"] {})", tags, win_at_clock(clock), moves);
    return test::Json::parse(run({"analyze", "--json"}, record));
  };
  const std::string sanmill = "[Variant \"Nine Men's Morris\"]";
  const test::Json drawn = judged(sanmill, 99, "f2-c3 1/2-1/2");
  EXPECT_EQ(drawn.at("finish"), "rules");
  EXPECT_EQ(drawn.at("contradiction"), false);
  EXPECT_THAT(drawn.at("verdict"), HasSubstr("drawn by the 50-move rule"));
  EXPECT_EQ(judged(sanmill + "[MoveLimit \"none\"]", 99, "f2-c3 *").at("finish"), "unfinished");

  // e5-c3 would lose in 22 plies, which the clock does not leave.
  solve_limited();
  EXPECT_EQ(judged("", 90, "e5-c3").at("moves").at(0).at("mistake"), true);
  const test::Json harmless = judged(sanmill, 90, "e5-c3").at("moves").at(0);
  EXPECT_EQ(harmless.at("mistake"), false);
  EXPECT_EQ(harmless.at("value"), "draw");
}

TEST_F(FiftyMoveRule, IsWrittenIntoPgnOnce) {
  const std::string once = run({"analyze", "--pgn"}, win_at_clock(90) + "\ne5-c3");
  EXPECT_THAT(once, HasSubstr("unless the 50-move rule"));
  EXPECT_EQ(run({"analyze", "--pgn"}, once), once);
  solve_limited();
  EXPECT_THAT(run({"analyze", "--pgn"}, once), Not(HasSubstr("unless")));
}

}  // namespace
}  // namespace morris
