#include <gmock/gmock.h>

#include <random>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/record.hpp"
#include "play/notation/position_text.hpp"
#include "tests/support/standard_game.hpp"

namespace morris {
namespace {

using test::standard;
using testing::HasSubstr;
using testing::ThrowsMessage;

Position after_moves(std::string_view moves) {
  return parse_record(standard(), moves, {.first = Color::white}).end;
}

TEST(PositionText, TakesAnyOrderCaseAndSpacing) {
  for (const char* text :
       {"black=a1,a7,g7 white=c4,d5,f4 turn=white", "TURN=White WHITE=F4,C4,D5 Black=G7,A1,A7",
        " black = a1, a7, g7;\twhite=c4 d5 f4 turn=white ",
        "\"black=a1,a7,g7\u00A0white=c4,d5,f4 black\u2013hand=0 turn=white\","}) {
    EXPECT_EQ(to_text(standard(), parse_position(standard(), text)),
              "black=a1,a7,g7 white=c4,d5,f4 black-hand=0 white-hand=0 turn=white")
        << text;
  }
  EXPECT_EQ(parse_position(standard(), "Start", Color::white), standard().start(Color::white));
}

TEST(PositionText, OrdersRanksOfTwoDigits) {
  const Game game = Game::from_json(
      R"({"name": "tall", "pieces": 3, "points": ["a10", "a2", "a1", "b1"], "lines": [["a1", "a2", "a10"]]})");
  const std::string text = "black=a2,a10 white=b1 black-hand=1 white-hand=2 turn=white";
  EXPECT_EQ(to_text(game, parse_position(game, text)), text);
}

TEST(PositionText, NamesWhatIsWrong) {
  for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
           {"black=a1,a7,g7 white=a1,d5,f4 turn=black", "a1 is given twice"},
           {"black=a1,a7,g7 white=c4,d5,f4", "no side to move"},
           {"********/********/******** w p p 5 4 7 2 0 0 1", "the counts do not match the board"},
           {"black=a1,d4 turn=black", "this board has no d4"},
           {"black=a1 black=a4 turn=black", "black= is given twice"},
           {"blak=a1 turn=black", "'blak' is not a field"},
           {"black-hand=99999999999 turn=black", "a number of pieces"},
           {"black-hand=9 white-hand=9 turn=", "turn= needs a value"},
           {"black-hand=9 white-hand=9 turn=black white", "'white' is not part of a position"},
           {"********/********/******* w p p 0 9 0 9 0 0 1", "three rings of eight"},
           {"********/********/******** w p p 0 9", "at least 8 fields"},
           {"********/********/******** w p p 0 9 0 9 0 0 1 d6", "field 12"},
           {"********/@*@*****/OO*****O w p r 3 6 2 7 2 0 0 3", "takes one piece"},
           {" ", "empty"}}) {
    EXPECT_THAT([&] { parse_position(standard(), bad.first); },
                ThrowsMessage<InputError>(HasSubstr(bad.second)))
        << bad.first;
  }
}

// The FENs are those that Sanmill (github.com/calcitem/Sanmill) gives after these moves.
TEST(Fen, AgreesWithSanmill) {
  const auto fen = [](const char* text) { return parse_position(standard(), text); };
  EXPECT_EQ(fen("********/O*@*O*@*/**O***** b p p 3 6 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes"),
            after_moves("d6 f4 d2 b4 g4"));
  EXPECT_EQ(fen("********/@*@*****/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes"),
            after_moves("a7 d6 d7 f4 g7"));
  EXPECT_EQ(fen("********/**@*****/OO*****O b p p 3 6 1 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes"),
            after_moves("a7 d6 d7 f4 g7 xd6"));
  EXPECT_EQ(to_fen(standard(), after_moves("")),
            "********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1");
}

TEST(Fen, ReadsEveryVersion) {
  for (const std::string tail : {"1 0 3", "1 0 0 3", "1 0 0 0 0 0 0 3", "1 0 0 0 0 0 0 0 3"}) {
    EXPECT_EQ(parse_position(standard(), "********/@*@*****/OO*****O w p r 3 6 2 7 " + tail),
              after_moves("a7 d6 d7 f4 g7"));
  }
}

TEST(Fen, WorksOutAFinishedGameFromItsBoard) {
  const Position lost = parse_position(standard(), "white=a7,d7,g7 black=d6,f4 turn=black");
  for (const std::string state : {"w o r", "b o ?", "b o r"}) {
    EXPECT_EQ(parse_position(standard(), "********/@*@*****/OO*****O " + state + " 3 0 2 0 0 0 0 30"), lost);
  }
}

TEST(Fen, CoversOnlyTheStandardPoints) {
  const Game game = Game::built_in("nine-holes");
  EXPECT_THROW(to_fen(game, game.start()), InputError);
}

TEST(MoveText, TakesEverySpelling) {
  for (const char* text :
       {"a1-a4xd7", "a1-a4 xd7", "A1-A4XD7", "a1-a4/xd7", "a1-a4-/xd7", "a1 -> a4, take d7", "a1–a4×d7",
        "a1a4xd7", "22-10x2", "ａ１－Ａ４ｘｄ７", "a1–a4×d7"}) {
    EXPECT_EQ(to_text(standard(), parse_move(standard(), text)), "a1-a4xd7") << text;
  }
  EXPECT_EQ(parse_move(standard(), "a1xd7").from, no_point);
  for (const char* text : {"", "a1-", "a1a4d7", "a1 a4", "a1x", "a100", "25", "d4"})
    EXPECT_THROW(parse_move(standard(), text), InputError) << text;
}

TEST(Notation, RoundTripsThroughRandomGames) {
  std::mt19937_64 random(1);
  for (const std::string& name : Game::built_in_names()) {
    const Game game = Game::built_in(name);
    Position position = game.start();
    for (int step = 0; step < 500; ++step) {
      ASSERT_EQ(parse_position(game, to_text(game, position)), position);
      if (game.point_count() == max_points) {
        ASSERT_EQ(parse_position(game, to_fen(game, position)), position);
      }
      if (game.ending(position)) position = game.start(Color::white);
      const std::vector<Move> moves = game.moves(position);
      Move move = moves[random() % moves.size()];
      ASSERT_EQ(parse_move(game, to_text(game, move)), move);
      if (move.to != no_point) move.take = no_point;
      position = game.play(position, move);
    }
  }
}

TEST(Title, HoldsNoMoveOrPosition) {
  for (const char* line : {"club night, game 3", "2026 championship", "1. runde", "position"})
    EXPECT_TRUE(looks_like_title(standard(), line)) << line;
  for (const char* line : {"dd6", "opening d6", "1. 14 oops", "start", "blak=zz turn=black", "take 12"})
    EXPECT_FALSE(looks_like_title(standard(), line)) << line;
}

TEST(UciPosition, StartsWithWhiteAndTakesCapturesApart) {
  const Match parsed = parse_uci_position(standard(), "position startpos moves a7 d6 d7 f4 g7 xd6");
  EXPECT_EQ(parsed.positions().front(), standard().start(Color::white));
  EXPECT_EQ(to_text(standard(), parsed.moves().at(4)), "g7xd6");
  for (const char* text : {"", "moves d6", "fen", "startpos d6", "startpos moves d6 d6"})
    EXPECT_THROW(parse_uci_position(standard(), std::string("position ") + text), InputError) << text;
}

TEST(Fen, HasThePhaseOfTheMoversHand) {
  const auto fen = [](const std::string& turn) {
    return to_fen(standard(),
                  parse_position(standard(), "black=a1,a7,g7 white=c4,d5,f4 black-hand=1 turn=" + turn));
  };
  EXPECT_THAT(fen("white"), testing::HasSubstr(" w m s "));
  EXPECT_THAT(fen("black"), testing::HasSubstr(" b p p "));
}

}  // namespace
}  // namespace morris
