#include "morris/record.hpp"
#include "morris/files.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "play/records/record_lexer.hpp"
#include "tests/support/read_games.hpp"

namespace morris {
namespace {

using test::read_games;
using test::standard;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(ParseGame, TakesAWordProcessorsPunctuationOutsideStrings) {
  const std::string rest = R"(, "pieces": 3, "points": ["a1", "b2", "c3"], "lines": [["a1", "b2", "c3"]]})";
  EXPECT_EQ(parse_game("{\"name\":\u00A0\"a\", \"title\": \"\\\"\u00A0“b” – 👩\u200D🎨\"" + rest).title(),
            "\"\u00A0“b” – 👩\u200D🎨");
  EXPECT_EQ(
      parse_game(
          "{“name”: “a”, “title”: “ë”, “pieces”: 3, “points”: [“a1”, “b2”, “c3”], “lines”: [[“a1”, “b2”]]}")
          .title(),
      "ë");
}

TEST(Record, ReadsEverySpellingAlike) {
  for (const std::string& text : std::vector<std::string>{
           "a7 d6 d7 f4 g7xd6 b2", "a7, d6, d7, f4, g7, take d6, b2.",
           "1. A7 D6\r\n\r\n2. D7 F4\r\n3. G7 XD6 B2\r\n", "1.a7 2.d6 3.d7 4.f4 5.g7xd6 6.b2",
           "Club night, 7 March\n=====\n\na7\nd6\n\nd7\nf4\ng7\nxd6\nb2",
           "1.\u00A0a7 1… d6 2. d7 f4 3. g7×d6 b2 ½–½", decode("1.\240a7 d6 2. d7 f4 3. g7\327d6 b2"),
           "1. 1 5 2.\n2 14 3. 3x\n5 19 1-0", "\uFEFFa7 d6 d7\rf4 g7×d6 b2",
           ("[White \"A \"B\" C\"]\n\n1. a7! {not a1 (} d6 $2 (1... a1 {)} (1... a4)\nworse; )\n) 2. d7 ; or "
            "g7\nf4?? 3. g7 {mill} xd6 b2 *")}) {
    EXPECT_THAT(read_games(text), ElementsAre("a7 d6 d7 f4 g7xd6 b2")) << text;
  }
}

TEST(Record, KnowsWhoStarts) {
  const auto first = [](const char* text, std::optional<Color> chosen = {}) {
    return parse_record(standard(), text, {.first = chosen}).start.turn();
  };
  EXPECT_EQ(first("1. d6"), Color::black);
  EXPECT_EQ(first("1. d6", Color::white), Color::white);
  for (const char* text : {"d6 1-0", "1. d6 0-1", "d6 ½-½", "1. d6 2. *", "1. d6 f4 2. *", "1.d6 f4/2.d2"})
    EXPECT_EQ(first(text), Color::white) << text;
  for (const char* text : {"1. d6 *", "1... d6 1-0"}) EXPECT_EQ(first(text), Color::black) << text;
  EXPECT_EQ(first("d6 1-0", Color::black), Color::black);
  EXPECT_EQ(first("1. 5"), Color::white);
  EXPECT_EQ(first("[Event \"?\"] 1. d6"), Color::white);
  EXPECT_EQ(first("[Event \"?\"] 1. d6", Color::black), Color::black);
  EXPECT_EQ(first("[Event \"?\"] 1... d6 2. f4"), Color::black);
  EXPECT_EQ(first("[FEN \"********/O*@*O*@*/**O***** b p p 3 6 2 7 0 0 3\"] 3... a1 4. a4", Color::white),
            Color::black);
}

TEST(Record, KeepsItsOwnNumbersAndSpelling) {
  const Record record = parse_record(standard(), "[White \"Zoë\"]\n1. 1 5 {hm} 2. 2 14 3. 3");
  EXPECT_EQ(record.tag("white"), "Zoë");
  EXPECT_EQ(to_text(standard(), record.moves.at(1).notes), "{hm}");
  EXPECT_EQ(record.moves.at(3).number + record.moves.at(3).written, "2...14");
  EXPECT_TRUE(record.end.capture_pending());
}

TEST(Record, NamesThePlaceAndCauseOfAnError) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"d6 f4 d6", "line 1, column 7: d6 is occupied"},
           {"d6 d4", "line 1, column 4: this board has no d4"},
           {"a7 d6 d7 f4 g7 b2", "column 16: g7 closed a mill, so a capture must come first"},
           {"d6 f4 d2xf4", "column 7: d2 closes no mill"},
           {"a7 b6 d7 d6 a4 f6xa4 c3 e3 g7xd6", "column 28: d6 is in a mill, and e3 is not"},
           {"d6 f4 d6-d5", "pieces are still in hand"},
           {"d6\r\n\u00A0\u00A0ff4", "line 2, column 3: 'ff4' is not a move"},
           {"dd6 f4", "'dd6' is not a move"},
           {"d6 a1-", "line 1, column 4: 'a1-' is not a move"},
           {"d6 f4x\n", "line 1, column 4: 'f4x' is not a move"},
           {"d6\nsome words\nf4", "line 2, column 1: 'some words' is not a move"},
           {"hello", "'hello' is not a move"},
           {"d6; f4; d2", "';' starts a comment"},
           {"1. d6 f4 2. d2 3. b4 a1", "one is missing or extra"},
           {"1. d6 f4 3. d2", "one is missing or extra"},
           {"4. d6", "starts at move 4"},
           {"1 d6 f4", "named and numbered points are mixed"},
           {"d6 {f4", "column 4: this '{' is never closed"},
           {"[Variant \"Morabaraba\"] 1. d6", "the Variant is 'Morabaraba'"},
           {"[Event", "is not a tag"},
           {"d6 " + std::string(max_variation_depth + 1, '('), "variations nest at most"},
           {std::string(max_record_bytes + 1, ' '), "a line holds at most"}}) {
    EXPECT_THAT(read_games(text), ElementsAre(HasSubstr(error))) << text.substr(0, 50);
  }
}

TEST(Record, RefusesAnEndlessGame) {
  std::string text = "black=a1,b2,c3,g7 white=a7,b6,c5,g1 turn=black\n";
  for (std::size_t ply = 0; ply <= max_record_plies; ply += 4) text += "a1-d1 a7-d7 d1-a1 d7-a7\n";
  EXPECT_THAT(read_games(text), ElementsAre(HasSubstr("at most 10000 plies")));
}

TEST(Record, SeparatesGamesAndGoesOnAfterABadOne) {
  for (const char* text :
       {"d6 f4 * d6 d6 a1 1-0 a1 a4", "1. d6 f4\n1. d6 d6\n2. a1 a7\n1. a1 a4",
        "Game one\nd6 f4\nGame two\nd6\nd6\nGame three\na1 a4",
        "[Event \"a\"]\nd6 f4\n[Event \"b\"]\n[Site \"b\"]\nd6 d6 {1-0}\n[Event \"c\"]\na1 a4",
        "d6 f4 *\nd6 d6 b2\na1 a4"}) {
    EXPECT_THAT(read_games(text), ElementsAre("d6 f4", HasSubstr("d6 is occupied"), "a1 a4")) << text;
  }
  EXPECT_THROW(parse_record(standard(), "d6 * d6"), RecordError);
}

TEST(Record, LosesOneGameToAnUnclosedBracket) {
  for (const char* bad : {"{open", "(a1", "(a1 {open)", "{one\ntwo"}) {
    for (const char* form :
         {"1. d6 f4 {0} *\n1. a1 {{good}} a4 *\n1. b2 (b4) b4 *",
          "1. d6 {0}\n2. f4\n\n1. a1 {{good}} a4\n\n1. b2 b4", "d6 f4 {0}\na1 a4 {{good}} *\nb2 b4",
          "[White \"a\"]\n{0} 1. d6\n[White \"b\"]\n1. a1 {{good}} a4\n[White \"c\"]\n1. b2 b4",
          "[Event \"a\"]\n{0} 1. d6\n\n[Event \"b\"]\n1. a1 a4\n[Event \"c\"]\n1. b2 b4"}) {
      const std::string text = fmt::format(fmt::runtime(form), bad);
      EXPECT_THAT(read_games(text), ElementsAre(HasSubstr("never closed"), "a1 a4", "b2 b4")) << text;
    }
  }
  EXPECT_THAT(read_games("1. d6 {compare\n\n1. a1 a4 *\n} f4 (\n1. b2)"), ElementsAre("d6 f4"));
}

TEST(Record, KeepsPositionsApart) {
  const std::string one = "black=a1,a7,g7 white=c4,d5,f4 turn=black";
  const std::string two = "black=a1,a7,g1 white=c4,d5,f4 turn=white";
  for (const char* form :
       {"{}\n{}\nc4-c3", "First\n{}\n\nSecond\n{}\nc4-c3", "[Position \"{}\"]\n[Position \"{}\"]\nc4-c3",
        "[Event \"a\"]\n[FEN \"{}\"]\n[Event \"b\"]\n[FEN \"{}\"]\nc4-c3", "{}\n[FEN \"{}\"]\nc4-c3"}) {
    EXPECT_THAT(read_games(fmt::format(fmt::runtime(form), one, two)), ElementsAre("", "c4-c3")) << form;
  }
}

TEST(Record, NamesTheGameThatItWouldBeLegalIn) {
  for (const auto& [text, game] : std::vector<std::pair<std::string, std::string>>{
           {"[Variant \"Lasker Morris\"] 1. d6", "lasker-morris"},
           {"[Variant \"Twelve Men's Morris\"] 1. d6", "twelve-mens-morris"},
           {"a1 d6 b2 f4 c3xd6 d7", "morabaraba"},
           {"d6 f4 d6-d5", "lasker-morris"},
           {"a1 b2 a2 c3 a3", "nine-holes"}}) {
    EXPECT_THAT(read_games(text), ElementsAre(testing::EndsWith("[game=" + game + ']')));
  }
  EXPECT_THAT(read_games("d6 f4 d6"), ElementsAre(testing::EndsWith("d6 is occupied")));
  EXPECT_THAT(read_games("[Variant \"Twelve Men's Morris\"] 1. d6", Game::built_in("morabaraba")),
              ElementsAre("d6"));
  EXPECT_THAT(read_games("[Variant \"Custom\"] 1. d6"), ElementsAre("d6"));
}

TEST(Record, SeparatesBareListsOnceNoPlacementCanFollow) {
  EXPECT_THAT(read_games("a1 b1 a2 b2 a3\nc1 a1 b2 a2 b3 c3\nb2 a1\nc1 c2", Game::built_in("nine-holes")),
              ElementsAre("a1 b1 a2 b2 a3", "c1 a1 b2 a2 b3 c3", "b2 a1 c1 c2"));
}

}  // namespace
}  // namespace morris
