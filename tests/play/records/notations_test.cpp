// Other programs' records and positions. Their forms are from Sanmill, Malom, OpenSpiel, GamesCrafters, the
// NNMM data set and NMM_LLM; the games are invented.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/read_games.hpp"

namespace morris {
namespace {

using test::read_games;
using test::standard;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

struct Case {
  std::string text;
  Notation notation;
  std::string expected;
};

TEST(Notations, GiveTheSameGameAsNamedPoints) {
  const std::string mill = "a7 d6 d7 f4 g7xd6 b2";
  const std::string slides =
      "g7 g1 c4 c3 a7 e4 d7xg1 a1 f4 d1 b4 g1xb4 d3 b4 b6 b2 d5 e5 b6-d6xe5 b2-d2 g7-g4 e4-e5 g4-g7xb4 a1-a4";
  const std::string placed = "2, 23, 11, 15, 0, 12, 1, 23, 21, 13, 22, 10, 23, 10, 16, 10, 3, 18, 7, 8,";
  for (const auto& [text, notation, moves] : std::vector<Case>{
           {"1 5 2 14 3x5 19", Notation::playok, mill},
           {"0 4 1 13 2r4 18", Notation::zero_based, mill},
           {"0\n4\n1\n13\n2\nR4\n18", Notation::zero_based, mill},
           {"0, 4, 1, 13, 2, 4, 18", Notation::openspiel, mill},
           {"[0, 4, 1,\n 13, 2, 4, 18]", Notation::openspiel, mill},
           {"Point 0\nPoint 4\nPoint 1\nPoint 13\nPoint 2\nPoint 4\nPoint 18", Notation::openspiel, mill},
           {"['Point 0', 'Point 4', 'Point 1', 'Point 13', 'Point 2', 'Point 4', 'Point 18']",
            Notation::openspiel, mill},
           {placed + " 100, 8, 475, 86, 320, 362, 10, 537", Notation::openspiel, slides},
           {placed + "\n100,\n8, 475,\n86, 320, 362,\n10, 537", Notation::openspiel, slides},
           {placed + " Move 3 -> 4, Point 8, 475, 86, 320, 362, 10, 537", Notation::openspiel, slides},
           {"GoldToken.com\n2026-03-07\nal3 vs b2b\n1\tPlace to a7\n2\tPlace to d6\n3\tPlace to d7\n4\tPlace "
            "to f4\n"
            "5\tPlace to g7, take d6\n6\tPlace to b2\nQuick Jump\n",
            Notation::goldtoken, mill},
           {"1 Place to a7  Place to d6\n\"2\",\"Place to d7\",\"Place to f4\"\n3;\"Place to g7, take "
            "d6\";Place to b2",
            Notation::goldtoken, mill},
           {"white=a1,b2,c3 black=a7,b6,c5 turn=white\n19\ta1 -> a4\n20\tc5 -> d5", Notation::goldtoken,
            "a1-a4 c5-d5"},
           {"a7 d6 / d7 f4 / g7xd6 b2", Notation::nmm_llm, mill},
           {"1.a7 d6 / 2.d7 f4 /\n3.g7xd6 b2", Notation::nmm_llm, mill},
           {"1. a7 d6\n2. d7 f4\n3. g7xd6\n4.\n*", Notation::nmm_llm, "a7 d6 d7 f4 g7xd6"},
           {"position startpos moves a7 d6 d7\nf4 g7 xd6 b2\ngo depth 5", Notation::uci, mill},
           {"position fen ********/@*@*****/OO*****O w p r 3 6 2 7 1 0 0 3 moves xd6 b2", Notation::uci,
            "xd6 b2"}}) {
    ASSERT_THAT(read_games(text), ElementsAre(moves)) << text;
    const Record record = parse_record(standard(), text);
    EXPECT_EQ(record.notation, notation) << text;
    EXPECT_EQ(record.start.turn(), Color::white) << text;
    EXPECT_THAT(doubts_about(standard(), record), testing::IsEmpty()) << text;
    EXPECT_THAT(read_games(text, standard(), {.notation = notation}), ElementsAre(moves)) << text;
  }
}

TEST(Notations, GiveTheSamePositionAsPositionText) {
  const std::string few = "black=c3,g7 white=a4,d1 black-hand=7 white-hand=7 turn=white";
  const std::string many = "black=a4,b4,c4,c5,d5,g7 white=b2,c3,d1,d2,d3,e3,f2,g1 turn=white";
  for (const auto& [text, notation, plain] : std::vector<Case>{
           {"..B.WW.B....WWWBBB..WWWB|W|9|9", Notation::nmm_llm, many},
           {"..B.WW.B….WWWBBB..WWWB | w | 9 | 9", Notation::nmm_llm, many},
           {"W.......................|B|1|0", Notation::nmm_llm,
            "white=a7 white-hand=8 black-hand=9 turn=black"},
           {"OOEOOOOOOMOOOOOEOOOOOOMO7722-b4", Notation::nnmm, few},
           {"OOEOOOOOOOOOOOOOOOOOOOOO9801", Notation::nnmm, "black=g7 white-hand=9 black-hand=8 turn=white"},
           {"-1,0,0,0,0,0,-1,0,1,1,0,-1,-1,-1,1,1,-1,-1,0,-1,1,-1,-1,-1,0,0,0,2,9,9,8,5,False,31,0,0,3,"
            "malom2",
            Notation::malom, "black=b2,b4,b6,d2,e4 white=a1,a7,d5,d6,d7,g1,g4,g7 turn=white"},
           {"-1;1;1;1;-1;-1;-1;-1;0;-1;0;-1;0;-1;-1;-1;0;-1;-1;-1;-1;-1;-1;-1;1;0;0;1;4;3;4;3;TRUE;0;0;0;3;"
            "malom2",
            Notation::malom,
            "black=a7,d7,g7 white=b4,d6,f4,c4 white-hand=5 black-hand=6 turn=black capture=pending"},
           {"position startpos moves a4 c3 d1 g7", Notation::uci, few}}) {
    const Position expected = parse_position(standard(), plain);
    EXPECT_EQ(parse_position(standard(), text), expected) << text;
    EXPECT_EQ(notation_of_position(text), notation);
    const Record record = parse_record(standard(), "A title\n" + text);
    EXPECT_EQ(record.end, expected) << text;
    EXPECT_EQ(record.notation, notation);
    EXPECT_EQ(read_games(fmt::format("{0}\n{0}", text)).size(), 2U) << text;
  }
}

TEST(Notations, NameWhatIsWrongWithAPosition) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"..B.WW.B....WWWBBB..WWW|W|9|9", "has 24 of W, B and '.'"},
           {"W.......................|B|12|0", "White places from 0 to 9 pieces"},
           {"OOEOOOOOOMOOOOOEOOOOOOMO7732", "the counts do not match the board"},
           {"OOEOOOOOOMOOOOOEOOOOOOMO77", "then four digits"},
           {"-1,0,0,3,malom2", "has 38 fields"},
           {"position startpos d6", "needs 'startpos' or 'fen FEN'"}}) {
    EXPECT_THAT(read_games(text), ElementsAre(HasSubstr(cause)));
  }
  EXPECT_THAT(read_games("W.......................|B|1|0", Game::built_in("achi")),
              ElementsAre(HasSubstr("not the board of Achi")));
}

TEST(Notations, SayWhereAListIsLegalInTwo) {
  const Record record = parse_record(standard(), "1. 4 18 2. 12 15");
  EXPECT_EQ(record.notation, Notation::playok);
  EXPECT_EQ(doubts_about(standard(), record).at(0).choices.at(0), (Advice{"notation", "zero-based"}));
  EXPECT_THROW(parse_record(standard(), "4, 18, 12, 15"), AmbiguousNotation);
  EXPECT_THAT(read_games("4, 18, 12, 15", standard(), {.notation = Notation::zero_based}),
              ElementsAre("d6 b2 e4 c3"));
  EXPECT_FALSE(parse_record(standard(), "4, 18", {.notation = Notation::playok}).also_legal_in);
  EXPECT_FALSE(parse_record(standard(), "[Site \"PlayOK\"] 1. 4 18").also_legal_in);
}

TEST(Notations, DoNotTakeASlipForAnotherNotation) {
  EXPECT_THAT(read_games("1. 1 5 2. 2 14 3. 3 6"),
              ElementsAre(AllOf(HasSubstr("a capture must come first"), EndsWith("[notation=zero-based]"))));
  EXPECT_THAT(read_games("[Site \"PlayOK\"] 1. 0"), ElementsAre(HasSubstr("no point 0")));
  EXPECT_THAT(read_games("1. 5 14 2. 20 11 3. 0 1-0"), ElementsAre(EndsWith("[notation=zero-based]")));
  EXPECT_THAT(read_games("Played on GoldToken\n1.d6 f4\n2.d2 b4 {GoldToken}\n1) a1 d2"),
              ElementsAre("d6 f4 d2 b4", "a1 d2"));
  EXPECT_EQ(parse_record(standard(), "d6", {.notation = Notation::malom}).notation, Notation::named);
  for (const char* strange : {"A0 B3", "0,0,1,2"})
    EXPECT_THAT(read_games(strange), ElementsAre(EndsWith("[notation=]")));
  EXPECT_THAT(read_games("0 4 4"), ElementsAre(HasSubstr("d6 is occupied, read as zero-based")));
  EXPECT_THAT(read_games("d6", standard(), {.notation = Notation::playok}),
              ElementsAre(HasSubstr("cannot be read as PlayOK")));
  EXPECT_THAT(read_games("e2e4 e7e5"), ElementsAre(EndsWith("[notation=]")));
  EXPECT_THAT(read_games("1\tPlace to a7\n3\tPlace to d7"), ElementsAre(HasSubstr("one is missing")));
}

TEST(Notations, TellASlideFromAResult) {
  const std::string start = "white=a7,b2,c3,g1 black=a1,b6,c5,e3 turn=white\n";
  EXPECT_THAT(read_games(start + "0-1 21-9 1-0 9-21 1-0", standard(), {.notation = Notation::zero_based}),
              ElementsAre("a7-d7 a1-a4 d7-a7 a4-a1"));
}

}  // namespace
}  // namespace morris
