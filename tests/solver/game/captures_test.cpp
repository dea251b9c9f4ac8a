// The capture rules, in single positions and in text.
#include <gmock/gmock.h>

#include <set>

#include "morris/board.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/record.hpp"
#include "tests/support/games.hpp"

namespace morris::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr const char* takes_two = R"("double-mill": "takes-two")";

Game variant(const std::string& rules) {
  return Game::from_json(R"({"base": "nine-mens-morris", )" + rules + "}");
}

/// Black closes two mills by placing on g7.
Position before_double_mill(const Game& game, const std::string& white) {
  return parse_position(game, "black=a7,d7,g1,g4 white=" + white + " black-hand=1 white-hand=3 turn=black");
}

std::set<std::string> moves_to_g7(const std::string& rules, const std::string& white) {
  const Game game = variant(rules);
  std::set<std::string> found;
  for (const Move move : game.moves(before_double_mill(game, white))) {
    if (move.to == game.find_point("g7")) found.insert(to_text(game, move));
  }
  return found;
}

TEST(Captures, FollowEachRule) {
  EXPECT_THAT(moves_to_g7(R"("all-in-mills": "take-none")", "b2,b4,b6"), IsEmpty());
  EXPECT_THAT(moves_to_g7(R"("all-in-mills": "no-capture")", "b2,b4,b6"), ElementsAre("g7"));
  EXPECT_THAT(moves_to_g7(R"("all-in-mills": "no-capture")", ""), ElementsAre("g7"));
  EXPECT_THAT(moves_to_g7(R"("take-from-mills": true)", "b2,b4,b6,c3"),
              ElementsAre("g7xb2", "g7xb4", "g7xb6", "g7xc3"));
  EXPECT_THAT(moves_to_g7(takes_two, "c3"), ElementsAre("g7xc3"));
  EXPECT_THAT(moves_to_g7(takes_two, "b2,b4,b6,c3,d2"), ElementsAre("g7xc3xd2"));
  // The second piece is taken from the board as the first left it.
  EXPECT_THAT(moves_to_g7(takes_two, "b2,b4,b6,c3"), ElementsAre("g7xb2xc3", "g7xb4xc3", "g7xb6xc3"));
  EXPECT_THAT(moves_to_g7(takes_two, "b2,b4,b6,c3,c4,c5"),
              ElementsAre("g7xb2xb4", "g7xb2xb6", "g7xb4xb6", "g7xc3xc4", "g7xc3xc5", "g7xc4xc5"));
  EXPECT_THAT(moves_to_g7(std::string(takes_two) + R"(, "all-in-mills": "no-capture")", "b2,b4,b6,c3"),
              ElementsAre("g7xc3"));
}

TEST(Captures, ThatArePendingAreInAPositionsSetup) {
  const Game game = variant(takes_two);
  const Position pending = game.play(before_double_mill(game, "b2,c3,d2"), parse_move(game, "g7"));
  auto setup = pending.setup();
  EXPECT_EQ(setup.captures_pending, 2);
  EXPECT_EQ(game.position(setup), pending);
  for (const int impossible : {-1, 3, 256}) {
    setup.captures_pending = impossible;
    EXPECT_THROW(static_cast<void>(game.position(setup)), InputError);
  }
}

TEST(Captures, AreTheSameMoveInEitherOrder) {
  EXPECT_EQ((Move{1, 2, 3, 4}), (Move{1, 2, 4, 3}));
  EXPECT_EQ((Move{1, 2, 4, 3}).sorted().take, 3);
  EXPECT_LT((Move{1, 2, 5, 3}), (Move{1, 2, 4, 5}));
  EXPECT_NE((Move{1, 2, 3, 4}), (Move{1, 2, 3}));
}

TEST(Captures, ASecondOneAloneIsCheckedAsTheFirst) {
  const Game game = variant(takes_two);
  const Position start = before_double_mill(game, "b2,b4,b6,c3");
  const Move move{.to = game.find_point("g7").value(), .second_take = game.find_point("b2").value()};
  EXPECT_THROW(static_cast<void>(game.play(start, move)), InputError);
}

TEST(Captures, AreReadInEitherOrderAndOneAtATime) {
  const Game game = variant(takes_two);
  const Position start = before_double_mill(game, "b2,b4,b6,c3");
  const Move move = parse_move(game, "g7xb2xc3");
  EXPECT_EQ(parse_move(game, "G7 xc3 xb2"), move);
  EXPECT_EQ(parse_move(game, "3x16x19"), move);

  Match match(game, start);
  std::vector<std::string> parts;
  for (const Move part : split_turn(game, start, move)) {
    EXPECT_EQ(parse_position(game, to_text(game, match.position())), match.position());
    EXPECT_EQ(parse_position(game, to_fen(game, match.position())), match.position());
    match.play(part);
    parts.push_back(to_text(game, part));
  }
  EXPECT_THAT(parts, ElementsAre("g7", "xc3", "xb2"));
  EXPECT_THAT(match.moves(), ElementsAre(move));
  EXPECT_EQ(match.position(), game.play(start, move));
  EXPECT_EQ(parse_record(game, "g7xc3\nxb2", {.start = start}).end, match.position());
  EXPECT_EQ(to_text(game, parse_record(game, "1. 1 9 2. 2 23 3. 15 5 4. 24 11 5. 3x9x23").moves.back().move),
            "g7xd1xe5");
}

TEST(Captures, AreRefusedWithTheCause) {
  const auto playing = [](const std::string& rules, const char* white, const char* move) {
    return [=] {
      const Game game = variant(rules);
      static_cast<void>(game.play(before_double_mill(game, white), parse_move(game, move)));
    };
  };
  const auto refused = [](const char* cause) { return ThrowsMessage<InputError>(HasSubstr(cause)); };
  EXPECT_THAT(playing(R"("flying": 3)", "c3,d2", "g7xc3xd2"), refused("takes only one piece"));
  EXPECT_THAT(playing(takes_two, "c3,d2", "g7xc3xc3"), refused("c3 is taken twice"));
  EXPECT_THAT(playing(takes_two, "c3,d2", "a1xc3xd2"), refused("closes no mill"));
  EXPECT_THAT(playing(takes_two, "b2,b4,b6,c3,d2", "g7xb2xc3"), refused("b2 is in a mill, and d2 is not"));
  EXPECT_THAT(playing(R"("all-in-mills": "no-capture")", "b2,b4,b6", "g7xb2"), refused("b2 is in a mill"));
  EXPECT_THAT(
      [] { parse_position(variant(takes_two), "black=a1,a4,a7 white=b2,c3,d2 turn=black capture=two"); },
      refused("stands in two mills"));
}

TEST(Captures, EveryMoveIsLegalWholeInPartsAndInEachImage) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Game game = random_small_game(seed);
    Random random(seed);
    Position position = game.start();
    for (int ply = 0; ply < 40; ++ply) {
      if (game.ending(position)) position = game.start();
      const std::vector<Move> moves = game.moves(position);
      const Move move = moves[random() % moves.size()];
      const int symmetry = static_cast<int>(random() % symmetry_count(game));
      const Position next = game.play(position, parse_move(game, to_text(game, move)));
      ASSERT_EQ(game.play(transform(game, symmetry, position), transform(game, symmetry, move)),
                transform(game, symmetry, next));
      for (const Move part : split_turn(game, position, move))
        position = parse_position(game, to_text(game, game.play(position, part)));
      ASSERT_EQ(position, next);
      ASSERT_FALSE(next.capture_pending());
    }
  }
}

}  // namespace
}  // namespace morris::test
