// Nothing that a text states is dropped, and nothing that it leaves open is guessed.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "morris/analysis.hpp"
#include "morris/position_list.hpp"
#include "tests/support/read_games.hpp"

namespace morris {
namespace {

using test::read_games;
using test::standard;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

constexpr const char* late_fen = "O@*OO*@*/***@****/******** b m s 3 0 3 0 0 0 0 0 0 0 0 96 80";
constexpr const char* three_each = "black=c4,e5,f2 white=d3,d5,e3 black-hand=0 white-hand=0 turn=black";

/// Each entry's position or error, with the evidence of the whole list.
std::vector<std::string> positions_listed(const std::string& text) {
  std::istringstream input(text);
  ListReader reader(standard(), input);
  std::vector<ListEntry> entries;
  RecordOptions options;
  while (std::optional<ListEntry> entry = reader.next())
    options.evidence.add(evidence_in(standard(), entries.emplace_back(std::move(*entry))));
  std::vector<std::string> positions;
  for (const ListEntry& entry : entries) {
    try {
      positions.push_back(to_text(standard(), parse_entry(standard(), entry, options).end));
    } catch (const InputError& error) {
      positions.emplace_back(error.what());
    }
  }
  return positions;
}

TEST(Stated, CountersAreKeptAndRunOn) {
  const Position position = parse_position(standard(), late_fen);
  EXPECT_EQ(to_fen(standard(), position), late_fen);
  EXPECT_EQ(to_text(standard(), position), fmt::format("{} clock=96", three_each));
  EXPECT_EQ(position, parse_position(standard(), three_each));
  const Game limited = standard().with_move_limit(100);
  EXPECT_NE(parse_position(limited, late_fen), parse_position(limited, three_each));

  const Record record = parse_record(standard(), fmt::format("{}\nf2-a1 d5-c3xa1", late_fen));
  EXPECT_THAT(to_fen(standard(), record.moves.at(1).before), EndsWith(" 97 81"));
  EXPECT_THAT(to_fen(standard(), record.end), EndsWith(" 0 81"));
  EXPECT_THAT(to_pgn(standard(), record), AllOf(HasSubstr(late_fen), HasSubstr("80... f2-a1 81. d5-c3xa1")));
  EXPECT_THAT(to_pgn(standard(), parse_record(standard(), fmt::format("{}\n20... f2-a1", three_each))),
              HasSubstr(" 0 20\"]"));
}

TEST(Stated, OtherProgramsClocksAreKept) {
  for (const char* text :
       {"-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,1,-1,-1,1,-1,0,1,-1,0,0,-1,1,0,0,2,9,9,3,3,False,90,48,0,0,"
        "malom2",
        "MFEN/1.0 mill24-state-v1 ......../....B.../.WB.WW.B b m m 0,0 - 48 91 - lm=-,-;-,- pc=9,9 ul=0,0"})
    EXPECT_EQ(to_text(standard(), parse_position(standard(), text)), fmt::format("{} clock=48", three_each));
}

TEST(Stated, RulesThatWeLackAreRefusedByName) {
  const std::string fen = "O@*OO*@*/***@****/******** b m s 3 0 3 0 ";
  const std::string mfen = "MFEN/1.0 mill24-state-v1 ......../....B.../.WB.WW.B b m m 0,0 - 0 91 - ";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {fen + "0 0 -1 -1 -1 -1 36873221949095936 0 20 ids:nodes", "mills that may not take again"},
           {fen + "0 0 -1 -1 -1 -1 0 0 20 ids:nodes i:w-1-13|b-0-", "by intervention"},
           {fen + "0 0 0 20 c:w-0-|b-1-4", "by custody"},
           {fen + "1 0 0 20", "White owe a removal"},
           {mfen + "ul=0004,0000", "mills that may not take again"},
           {mfen + "lm=a1,a4;-,-", "closing the last mill again"},
           {"[Variant \"Dooz\"] d6", "'Dooz', which is no built-in game"},
           {"[Variant \"Twelve Men's Morris\"] d6", "[game=twelve-mens-morris]"},
           {"[MoveLimit \"20\"] d6", "[move-limit=20]"},
           {fmt::format(R"([FEN "{}"][Position "start"])", late_fen), "different positions"}}) {
    EXPECT_THAT(read_games(text), ElementsAre(HasSubstr(cause)));
  }
  EXPECT_THAT(read_games(fen + "0 0 -1 -1 -1 -1 0 0 20 ids:nodes i:w-0-|b-0-"), ElementsAre(""));
  EXPECT_THAT(doubts_about(standard(), parse_record(standard(), "[Variant \"Custom\"] d6")).at(0).text,
              HasSubstr("Custom"));
}

TEST(Stated, AFullBoardTellsTwelveMensMorrisFromMorabaraba) {
  const std::string game =
      "[Variant \"Twelve Men's Morris\"] g7 d7 b6 f4 d3 a7 c5 d1 e4 b4 a1 d6 f6 g4 g1 c3 d5 e5 b2 c4 a4 d2 "
      "f2 e3 ";
  const Game twelve = Game::built_in("twelve-mens-morris");
  const Game morabaraba = Game::built_in("morabaraba");
  EXPECT_EQ(termination_of(twelve, parse_record(twelve, game + "*")).value().winner(), Color::black);
  EXPECT_EQ(describe_contradiction(twelve, parse_record(twelve, game + "0-1")), "");
  EXPECT_EQ(describe_contradiction(morabaraba, parse_record(morabaraba, game + "1/2-1/2")), "");
  EXPECT_THAT(read_games(game + "0-1", morabaraba), ElementsAre(EndsWith("[game=twelve-mens-morris]")));
  EXPECT_THAT(read_games(game + "1/2-1/2", twelve), ElementsAre(EndsWith("[game=morabaraba]")));
}

TEST(Stated, SanmillDrawsMorabarabaSoonerOnceASideHasThree) {
  const Game game = Game::built_in("morabaraba");
  const auto termination = [&](int clock) {
    const std::string text =
        fmt::format(R"([Variant "Morabaraba"][Position "{} clock={}"] f2-a1)", three_each, clock);
    return termination_of(game, parse_record(game, text));
  };
  EXPECT_FALSE(termination(8));
  EXPECT_EQ(termination(9).value().cause, Termination::Cause::move_limit);
}

TEST(Stated, MovesBesideAPositionArePlayed) {
  const std::string after = "black=a1,c4,e5 white=d3,d5,e3 black-hand=0 white-hand=0 turn=white clock=";
  const auto listed = [](const char* form) {
    return positions_listed(fmt::format(fmt::runtime(form), three_each, late_fen));
  };
  EXPECT_THAT(listed(R"({{"position": "{0}", "moves": ["f2-a1"]}})"), ElementsAre(after + "1"));
  EXPECT_THAT(listed("position;moves;clock\n{0};f2-a1;7"), ElementsAre(after + "8"));
  EXPECT_THAT(listed(R"({{"position": "{0}", "fen": "{1}", "moves": "f2-a1"}})"), ElementsAre(after + "97"));
  EXPECT_THAT(listed(R"({{"position": "{0}", "moves": ["a1-a4"]}})"),
              ElementsAre(HasSubstr("no piece on a1")));
  EXPECT_THAT(listed(R"({{"position": "{0}", "moves": [{{"to": "a1"}}]}})"),
              ElementsAre(HasSubstr("'moves' must be")));
  EXPECT_THAT(listed(R"({{"position": "start", "fen": "{1}"}})"), ElementsAre(HasSubstr("not the same")));
  EXPECT_THAT(listed(R"({{"fen": "{1}", "variant": "Morabaraba"}})"),
              ElementsAre(HasSubstr("the Variant is")));
  const std::string placed = "black=f4 white=d6 black-hand=8 white-hand=8 turn=white";
  EXPECT_THAT(positions_listed(fmt::format(R"({{"moves": ["d6", "f4"], "position": "{}"}})", placed)),
              ElementsAre(placed));
}

TEST(Guess, AFileHasOneNotation) {
  const std::string open = "[4, 18, 12]\n";
  EXPECT_THAT(read_games(open + "[5, 0]"), ElementsAre("d6 b2 e4", "f6 a7"));
  EXPECT_THAT(read_games(open + "[5, 24]"), ElementsAre("b6 e3 c4", "d6 g1"));
  EXPECT_THAT(read_games(open + "1. 5 6"), ElementsAre("b6 e3 c4", "d6 f6"));
  EXPECT_THAT(read_games("1. 4 18 *\n0 5"), ElementsAre("d6 b2", "a7 f6"));
  for (const char* others : {"[5, 6]", "[5, 0]\n[5, 24]"})
    EXPECT_THAT(read_games(open + others), Each(EndsWith("[notation=playok or zero-based]")));
  EXPECT_THAT(positions_listed(open + "[5, 0]").at(0), HasSubstr("black=b2 white=d6,e4"));
  EXPECT_THAT(positions_listed(open + "[5, 6]"), Each(HasSubstr("and another if from 0")));
}

TEST(Guess, ASettledGameDoesNotWaitForTheNext) {
  /// A pipe whose writer waits for an answer.
  struct Waiting : std::stringbuf {
    using std::stringbuf::stringbuf;
    int_type underflow() override { throw std::logic_error("this would block"); }
  };
  for (const char* text : {"1. 5 14 1-0\r\n\r\n", "[0, 5]\n"}) {
    Waiting pipe(text);
    std::istream input(&pipe);
    EXPECT_THAT(RecordReader(standard(), input).next().value().moves, SizeIs(2));
  }
}

TEST(Guess, AListBeyondTheEvidenceMustFitIt) {
  std::string text = "[5, 0]\n";
  for (int game = 0; game < 15'000; ++game) text += "[4, 18]\n";
  const std::vector<std::string> games = read_games(text + "[4, 18]\n[5, 24]");
  EXPECT_EQ(games.at(games.size() - 2), "d6 b2");
  EXPECT_THAT(games.back(), AllOf(HasSubstr("like the other lists here"), EndsWith("[notation=playok]")));
}

TEST(Guess, NoColourIsWrittenDownUnlessTheTextHasOne) {
  const Record record = parse_record(standard(), "1. b2 b4\n2. b6 *");
  EXPECT_EQ(name_players(record, "Black erred. Then White won."),
            "The first player erred. Then the second player won.");
  EXPECT_THROW(to_fen(standard(), record), ReadError);
  const std::string pgn = to_pgn(standard(), record);
  EXPECT_THAT(pgn, AllOf(HasSubstr("[First \"?\"]"), Not(HasSubstr("FEN")), HasSubstr("1. b2 b4 2. b6 *")));
  EXPECT_TRUE(parse_record(standard(), pgn).first_assumed);
  const Record settled = parse_record(standard(), pgn, {.first = Color::black});
  EXPECT_THAT(to_pgn(standard(), settled), AllOf(Not(HasSubstr("[First")), HasSubstr(" b p p 0 9 0 9")));
  EXPECT_THAT(read_games("d6 f4 d6-d5"),
              ElementsAre(HasSubstr("the first player's pieces are still in hand")));
}

TEST(Guess, AJsonDocumentIsReadOrRefusedWhole) {
  EXPECT_THAT(
      read_games("{\n  \n\"steps\": [\n1,\n2\n],\n\"rewards\": [-1, 1],\n\"info\": {\"actionHistory\": "
                 "[\"4\", \"18\"]}\n}"),
      ElementsAre("d6 b2"));
  EXPECT_EQ(parse_record(standard(), R"({"rewards": [-1, 1], "info": {"actionHistory": ["4"]}})").result,
            "0-1");
  EXPECT_THAT(read_games("[\n[\"d6\", \"f4\"],\n{\"moves\": \"a1\"},\n\"b2 b4\"\n]"),
              ElementsAre("d6 f4", "a1", "b2 b4"));
  EXPECT_THAT(read_games("[\n \"d6\",\n \"f4\"\n]"), ElementsAre("d6 f4"));
  EXPECT_THAT(read_games("{\"Well\" played} d6"), ElementsAre("d6"));
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{\n \"book\": {\n  \"x\": [\n   \"f4\",\n   \"c4\"\n  ]\n }\n}", "has no 'position'"},
           {"[\n{\"moves\": \"d6\"},\n{\"id\": 2}\n]", "element 2"},
           {R"(["d6 f4", "", "a1 a4"])", "element 2"},
           {"[\n{\"moves\": \"d6\"},\n{\"moves\": \"f4\"},\n", "never closed"},
           {"{\n \"a\": 1}},\n \"moves\": [\n\"d6\"\n]}", "not valid, at line 2"}}) {
    EXPECT_THAT(read_games(text), ElementsAre(HasSubstr(cause))) << text;
    EXPECT_THAT(positions_listed(text), ElementsAre(HasSubstr(cause))) << text;
  }
  EXPECT_THAT(positions_listed("{\"id\": 1,\n{\"moves\": \"d6\"}"),
              ElementsAre(HasSubstr("never closed"), HasSubstr("black=d6")));
}

TEST(Guess, AGameWithNoMovesIsAGame) {
  const std::string forfeit = "[White \"Cy\"]\n[Black \"Di\"]\n[Result \"1-0\"]\n";
  for (const char* next : {"\n[Event \"E\"]\n[White \"Zoe\"]\n\n1. d6", "[White \"Zoe\"]\n1. d6",
                           "\nRound two\n[White \"Zoe\"] 1. d6"})
    EXPECT_THAT(read_games(forfeit + next), ElementsAre("", "d6")) << next;
  EXPECT_THAT(read_games("[White \"Cy\"]\n\n[Black \"Di\"]\n\n1. d6"), ElementsAre("d6"));
  const Record record = parse_record(standard(), forfeit);
  const Judgement judgement{.end = Value{}};
  EXPECT_FALSE(has_contradiction(standard(), record, judgement));
  EXPECT_THAT(verdict(standard(), record, judgement), EndsWith("White won without play."));
}

TEST(Guess, APlayerIsOneHoweverTheNameIsTyped) {
  Season season;
  for (const char* name : {"Zo\u00EB", "Zoe\u0308", " ZO\u00CB", "Zoe"})
    season.add(standard(), parse_record(standard(), fmt::format(R"([White "{}"][Black "Bo"] 1-0)", name)),
               {});
  ASSERT_THAT(season.players(), SizeIs(3));
  EXPECT_EQ(season.players().back().name, "Zo\u00EB");
  EXPECT_EQ(season.players().back().wins, 3U);
}

TEST(Typed, FormsThatPeopleUseAreRead) {
  EXPECT_THAT(read_games(fmt::format("```pgn\n{}\nf2a1 d5c3xa1\n```", three_each)),
              ElementsAre("f2-a1 d5-c3xa1"));
  EXPECT_THAT(positions_listed(fmt::format("```csv\nid,position\n1,\"{}\"\n```", three_each)),
              ElementsAre(three_each));
  for (const auto& [written, result] :
       std::vector<std::pair<std::string, std::string>>{{"1:0", "1-0"},
                                                        {"0 : 1", "0-1"},
                                                        {"½:½", "1/2-1/2"},
                                                        {"0,5:0,5", "1/2-1/2"},
                                                        {"0.5-0.5", "1/2-1/2"}}) {
    EXPECT_EQ(parse_record(standard(), "1. d6 f4 " + written).result, result);
    EXPECT_THAT(to_pgn(standard(), parse_record(standard(), "[Result \"" + written + "\"] d6")),
                EndsWith(result + '\n'));
  }
}

TEST(Typed, NoMoveIsLostInASemicolonsComment) {
  EXPECT_THAT(read_games("[0; 4; 1]"), ElementsAre("a7 d6 d7"));
  EXPECT_THAT(read_games("0;4;1"), ElementsAre(HasSubstr("only moves follow it")));
}

TEST(Typed, OurCommentComesBeforeAMovesVariations) {
  const auto annotated = [](const std::string& text) {
    return to_pgn(standard(), parse_record(standard(), text), {.moves = std::vector<JudgedMove>(1)});
  };
  const std::string once = annotated("d6 {own} (f4) {draw}");
  EXPECT_THAT(once, AllOf(HasSubstr("d6 {own} {unknown [%morris "), HasSubstr("]} (1. f4) {draw}")));
  EXPECT_EQ(annotated(once), once);
}

TEST(Typed, WhatIsNotReadIsRefusedForItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"(;GM[5]FF[4];W[g1];B[a1])", "is SGF"},
           {"<svg width=\"1\">\n<title>start</title>\nd6\n</svg>", "is an SVG"}}) {
    EXPECT_THAT(read_games(text), ElementsAre(HasSubstr(cause)));
    EXPECT_THAT(positions_listed(text), ElementsAre(HasSubstr(cause)));
  }
  std::string comment;
  for (int line = 0; line < 1100; ++line) comment += std::string(1000, 'z') + '\n';
  EXPECT_THAT(read_games("1. d6 {\n" + comment + "} f4 *"),
              ElementsAre(HasSubstr("holds at most 1048576 bytes")));
}

TEST(Typed, PgnHasTheRequiredTagsAndStaysAsItIs) {
  const std::string pgn =
      to_pgn(standard(), parse_record(standard(), "[Note \"n\"][black \"a\x1b\"] d6 {\x1b}"));
  EXPECT_THAT(pgn, testing::StartsWith(
                       "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n"
                       "[Black \"a\\\\x1b\"]\n[Result \"*\"]\n[Note \"n\"]\n"));
  EXPECT_EQ(to_pgn(standard(), parse_record(standard(), pgn)), pgn);
}

TEST(Typed, AnIllegalVariationHasItsCause) {
  const std::vector<Note> notes = parse_record(standard(), "d6 f4 (d6) (a remark)").moves.at(1).notes;
  EXPECT_EQ(std::get<Parenthesis>(notes.at(0)).fault, "d6 is occupied");
  EXPECT_EQ(std::get<Parenthesis>(notes.at(1)).fault, "");
}

}  // namespace
}  // namespace morris
