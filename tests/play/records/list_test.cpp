#include <fmt/format.h>
#include <gmock/gmock.h>

#include "morris/position_list.hpp"
#include "tests/support/read_games.hpp"

namespace morris {
namespace {

using test::standard;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* opening = "black=a1,d6 white=f4 black-hand=7 white-hand=8 turn=white";

/// Each entry's position, or its error.
std::vector<std::string> read_list(const std::string& form) {
  std::istringstream input(fmt::format(fmt::runtime(form), opening));
  ListReader reader(standard(), input);
  std::vector<std::string> entries;
  while (const std::optional<ListEntry> entry = reader.next()) {
    try {
      entries.push_back(to_text(standard(), parse_entry(standard(), *entry).end));
    } catch (const InputError& error) {
      entries.emplace_back(error.what());
    }
  }
  return entries;
}

TEST(List, FindsThePositionInEveryForm) {
  for (const char* form :
       {"{0} # a note", "black=a1,d6\twhite=f4\tblack-hand=7\twhite-hand=8\tturn=white",
        "{0}\tloss in 26\td5-a7", "\"{0}\",draw,", "\"a1\"\t\" DRAW\"\t\"{0}\"",
        "position,value,plies\n\"{0}\",win,3", "Position\n{0}",
        "sep=;\nNr;Position;Note\r\n1;{0};a #1, \"good\"\r\n;;\r\n",
        "#,\"Name\",\"FEN\"\n1,\"two \"\"long\"\"\nlines, position\",\"{0}\",,", "note\tposition\nwin\t{0}",
        "moves,value,plies\nd6 f4 a1,draw,", "position;moves\n;1. d6 f4 2. a1", "d6, f4, a1",
        "id,position\n# a note, no row\n#1,\"{0}\"", "position,moves\nstart,d6 f4 a1", "Position;FEN\n1;{0}",
        R"({{"value": "win", "position": "{0}", "moves": [{{"move": "a4"}}]}})",
        "[\n{{\"moves\": [\"d6\", \"f4\", \"a1\"]}}\n]"}) {
    EXPECT_THAT(read_list(form), ElementsAre(opening)) << form;
  }
}

TEST(List, FollowsEachHeaderOfJoinedFiles) {
  EXPECT_THAT(read_list("position,value\n\"{0}\",win\nid;position\n7;{0}\n{{\"fen\": \"{0}\"}}"),
              ElementsAre(opening, opening, opening));
}

TEST(List, NamesWhatIsWrongWithARow) {
  for (const auto& [form, cause] : std::vector<std::pair<std::string, std::string>>{
           {"id,position\n1,{0}", "the row has 3 cells, and its header 2"},
           {"id,position\n1,", "the row has no position"},
           {R"({{"line": 7, "error": "a1 is given twice"}})", "has no 'position'"},
           {R"({{"position": )", "not valid JSON"},
           {"12", "is not part of a position"},
           {"d6 d6", "d6 is occupied"},
           {"*", "is not part of a position"}}) {
    EXPECT_THAT(read_list(form), ElementsAre(HasSubstr(cause))) << form;
  }
}

TEST(List, LosesOneRowToAnUnclosedQuote) {
  EXPECT_THAT(read_list("id;position\n1;\"{0}\n2;{0}\n3;\"{0}\""),
              ElementsAre(HasSubstr("never closed"), opening, opening));
}

}  // namespace
}  // namespace morris
