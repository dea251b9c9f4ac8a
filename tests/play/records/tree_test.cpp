// The tree of moves: read from PGN, built move by move, and written back.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "morris/analysis.hpp"
#include "morris/play.hpp"
#include "tests/support/read_games.hpp"

namespace morris {
namespace {

using test::standard;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A tree with each kind of note marked in its own way: ~glyph, <comment>, [variation] and 'text: fault'.
std::string outline(const GameTree& line) {
  std::string text;
  const auto add = [&](const std::vector<Note>& notes) {
    for (const Note& note : notes) {
      if (const auto* glyph = std::get_if<Glyph>(&note)) text += fmt::format("~{} ", glyph->text);
      if (const auto* comment = std::get_if<Comment>(&note)) text += fmt::format("<{}> ", comment->text);
      if (const auto* other = std::get_if<GameTree>(&note)) text += fmt::format("[{}] ", outline(*other));
      if (const auto* kept = std::get_if<Parenthesis>(&note))
        text += fmt::format("'{}: {}' ", kept->text, kept->fault);
    }
  };
  add(line.notes);
  for (const RecordedMove& played : line.moves) {
    text += played.number + to_text(standard(), played.move) + ' ';
    add(played.notes);
  }
  return text.substr(0, text.size() - 1);
}

std::string outline_of(const std::string& text) { return outline(parse_record(standard(), text)); }

std::string pgn_of(const std::string& text) { return to_pgn(standard(), parse_record(standard(), text)); }

RecordedMove& play(GameTree& tree, std::string_view move, const std::string& number = "") {
  return tree.play(standard(), parse_move(standard(), move), number);
}

TEST(GameTree, ReadsVariationsWithinVariationsAndKeepsTheNotesInOrder) {
  const std::string text = "{first} 1. d6! {a (b2)} ({why not} 1. a1 (1. g7) a4 {c}) {d} (1. f4) f4 $2 *";
  EXPECT_EQ(outline_of(text),
            "<first> 1.d6 ~! <a (b2)> [<why not> 1.a1 [1.g7] 1...a4 <c>] <d> [1.f4] 1...f4 ~$2");
  EXPECT_EQ(outline_of(pgn_of(text)), outline_of(text));
  EXPECT_EQ(outline_of("a7 d6 d7 f4 b2 (g7 ; a mill)\nxd6 ｛wide｝ a1)"),
            "1.a7 1...d6 2.d7 2...f4 3.b2 [3.g7xd6 <a mill)> <wide> 3...a1]");
}

TEST(GameTree, KeepsAsTextWhatIsNoLegalLine) {
  for (const auto& [note, fault] : std::vector<std::pair<std::string, std::string>>{
           {"(1... d6)", "d6 is occupied"},
           {"(a1 (a4) a1 {twice} (b2))", "a1 is occupied"},
           {"(a1 is better)", "'is' is not a move; a comment goes in { }"},
           {"(1... a1 3. a4)", "number 3 follows number 1 and 1 move(s): one is missing or extra"},
           {"(a fine move)", ""},
           {"({only words})", ""},
           {"(1... a1 1-0)", ""},
           {"(start)", ""},
           {"(d2, a1)", ""},
           {"()", ""}}) {
    EXPECT_EQ(outline_of("1. d6 f4 " + note), fmt::format("1.d6 1...f4 '{}: {}'", note, fault));
    EXPECT_THAT(pgn_of("1. d6 f4 " + note), EndsWith("f4 " + note + " *\n"));
  }
  EXPECT_EQ(outline_of("(a1) d6 (f4 (f4 f4) b2)"), "'(a1): ' 1.d6 [1.f4 '(f4 f4): f4 is occupied' 1...b2]");
}

TEST(GameTree, TakesNoTagThatItCouldNotReadBack) {
  for (const std::string tag :
       {"[Variant \"Stan\x02 dard\"]", "[Variant \"Sta\xabndard\"]", "[MoveLimit \"none\x02\"]"})
    EXPECT_THROW(parse_record(standard(), tag + "\n1. d6 *"), RecordError) << tag;
}

TEST(GameTree, NamesThePointsOfOtherNotations) {
  EXPECT_THAT(pgn_of("[Site \"PlayOK\"]\n1. 14 7 (1... 8 2. 1) (1... 14) *"),
              EndsWith("1. f4 c5 (1... d5 2. a7) (1... f4) *\n"));
  EXPECT_THAT(pgn_of("0, 4, 1, 13, 21 (2, 4), Point 18"), HasSubstr("3. a1 (3. g7xd6) 3... b2"));
}

TEST(GameTree, NumbersAVariationLikeTheMoveThatItReplaces) {
  EXPECT_THAT(pgn_of("d6 f4 (a1 a4) b2"), EndsWith("1. d6 f4 (1... a1 2. a4) 2. b2 *\n"));
  EXPECT_THAT(pgn_of("d6 f4 (a1 7. a4)"), EndsWith("1. d6 f4 (1... a1 2. a4) *\n"));
  EXPECT_THAT(pgn_of("d6 (a1 a4 2... b2)"), EndsWith("1. d6 (1. a1 a4 2. b2) *\n"));
  EXPECT_THAT(pgn_of("d6 f4 7. b2 (7. a1)"), EndsWith("2. b2 (2. a1) *\n"));
}

TEST(GameTree, IsBuiltMoveByMove) {
  Record record{GameTree(standard().start(Color::white))};
  add_notes(standard(), record, "{first}");
  for (const char* move : {"a7", "d6", "d7", "f4", "g7"}) play(record, move);
  EXPECT_THROW(play(record, "b2"), InputError);
  RecordedMove& played = play(record, "xd6");
  GameTree other(played.before);
  play(other, "a1", played.number);
  play(other, "g7");
  add_notes(standard(), record, "!? (b2)");
  played.notes.emplace_back(Comment{"or }"});
  played.notes.emplace_back(other);
  EXPECT_EQ(to_text(standard(), played.notes), "!? (3. b2) {or )} (3. a1 g7)");
  EXPECT_THAT(to_pgn(standard(), record),
              EndsWith("{first} 1. a7 d6 2. d7 f4 3. g7xd6!? (3. b2) {or )} (3. a1 g7) *\n"));
  for (const char* notes : {"b2", "{open", "(a1", ")", "1-0"})
    EXPECT_THROW(add_notes(standard(), record, notes), InputError) << notes;

  GameTree singly = parse_record(standard(), "1. a7 2. d6 3. d7");
  EXPECT_EQ(play(singly, "f4").number, "4.");
}

TEST(GameTree, NestsOnlyAsDeeplyAsItCanBeReadBack) {
  std::string nested;
  for (int depth = 0; depth < max_variation_depth; ++depth) nested = fmt::format("(a1 {})", nested);
  Record record = parse_record(standard(), "d6 " + nested);
  EXPECT_EQ(outline_of(to_pgn(standard(), record)), outline(record));

  const auto too_deep = ThrowsMessage<InputError>(HasSubstr("variations nest at most"));
  EXPECT_THAT([&] { add_notes(standard(), record, std::string(100'000, '(')); }, too_deep);
  record.moves.at(0).notes = {GameTree(record)};
  EXPECT_THAT([&] { to_pgn(standard(), record); }, too_deep);
}

TEST(GameTree, ReadsBackALongVariationThatIsWrapped) {
  const std::string text = "d6 (a1 {" + std::string(60, 'z') + "} a4 {a { b} g7)";
  EXPECT_THAT(pgn_of(text), HasSubstr("\n1... a4 {a { b}"));
  EXPECT_EQ(outline_of(pgn_of(text)), outline_of(text));
}

TEST(GameTree, DropsAnEarlierJudgement) {
  const std::string text = "1. d6 {mine} (1. a1) f4 1-0";
  const Judgement unjudged{.moves = std::vector<JudgedMove>(2)};
  const Record annotated =
      parse_record(standard(), to_pgn(standard(), parse_record(standard(), text), unjudged));
  EXPECT_THAT(outline(annotated), HasSubstr("<unknown [%morris "));
  EXPECT_EQ(outline(without_annotations(annotated)), outline_of(text));
}

TEST(GameTree, OfAMatchIsItsRecord) {
  Match match(standard(), standard().start());
  for (const char* move : {"d6", "f4", "b2"}) match.play(parse_move(standard(), move));
  match.undo();
  match.resign(Color::black);
  const std::string pgn = to_pgn(standard(), match.record());
  EXPECT_THAT(pgn, AllOf(HasSubstr("[Termination \"resignation\"]"), EndsWith("1... d6 2. f4 1-0\n")));
  EXPECT_EQ(to_text(termination_of(standard(), parse_record(standard(), pgn)).value()),
            "White wins: Black resigned");
}

}  // namespace
}  // namespace morris
