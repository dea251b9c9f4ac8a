#include <fmt/format.h>
#include <gmock/gmock.h>

#include "morris/analysis.hpp"
#include "tests/support/read_games.hpp"

namespace morris {
namespace {

using test::standard;

/// With each part marked: <notes> and [a variation].
std::string outline(const Variation& line) {
  std::string text = line.notes.empty() ? "" : fmt::format("<{}> ", line.notes);
  for (const Variation::Step& step : line.steps) {
    text += step.number + to_text(standard(), step.move) + ' ';
    if (!step.notes.empty()) text += fmt::format("<{}> ", step.notes);
    for (const Variation& other : step.alternatives) text += fmt::format("[{}] ", outline(other));
  }
  return text.substr(0, text.size() - 1);
}

std::string outline_of(const std::string& text) {
  return outline(tree_of(standard(), parse_record(standard(), text)).played);
}

TEST(GameTree, ReadsVariationsWithinVariationsAndKeepsTheComments) {
  EXPECT_EQ(outline_of("{first} 1. d6! {a (b2)} ({why not} 1. a1 (1. g7) a4 {c}) {d} (1. f4) f4 $2 *"),
            "<{first}> 1.d6 <! {a (b2)} {d}> [<{why not}> 1.a1 [1.g7] 1...a4 <{c}>] [1.f4] 1...f4 <$2>");
}

TEST(GameTree, LeavesAsNotesWhatIsNoLegalLine) {
  for (const std::string note :
       {"(1... d6)", "(a fine move)", "({only words})", "(1... a1 1-0)", "(start)", "()"})
    EXPECT_EQ(outline_of("1. d6 f4 " + note), fmt::format("1.d6 1...f4 <{}>", note));
}

TEST(GameTree, NamesThePointsOfOtherNotations) {
  EXPECT_EQ(outline_of("[Site \"PlayOK\"]\n1. 14 7 (1... 8 2. 1) *"), "1.f4 1...c5 [1...d5 2.a7]");
}

TEST(GameTree, DropsAnEarlierJudgement) {
  const std::string text = "1. d6 {mine} (1. a1) f4 1-0";
  const Record record = parse_record(standard(), text);
  const Judgement unjudged{.moves = std::vector<JudgedMove>(2)};
  EXPECT_EQ(outline_of(to_pgn(standard(), record, unjudged)), outline_of(text));
}

}  // namespace
}  // namespace morris
