// Which puzzles are found, and which requests for puzzles and openings are refused.
#include "morris/puzzles.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "morris/openings.hpp"
#include "morris/solve.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/solved.hpp"

namespace morris {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::set<Position> positions_of_puzzles(const Database& database, const PuzzleOptions& options) {
  std::set<Position> positions;
  for (const Puzzle& puzzle : find_puzzles(database, options)) positions.insert(puzzle.position);
  return positions;
}

TEST(Puzzles, AreSpreadOverTheLengthsAskedFor) {
  const Database database = test::opened("five-mens-morris");
  std::map<int, int> in_one_set;
  for (const Puzzle& puzzle : find_puzzles(database, {.count = 12, .min_plies = 7, .max_plies = 12}))
    ++in_one_set[*puzzle.plies];
  const auto often = [](int plies) { return testing::Pair(plies, testing::Ge(2)); };
  EXPECT_THAT(in_one_set, testing::ElementsAre(often(7), often(9), often(11)));
  std::map<int, int> one_at_a_time;
  for (std::uint64_t seed = 1; seed <= 12; ++seed)
    ++one_at_a_time
        [*find_puzzles(database, {.count = 1, .seed = seed, .min_plies = 7, .max_plies = 12}).at(0).plies];
  EXPECT_THAT(one_at_a_time, testing::ElementsAre(often(7), often(9), often(11)));
}

TEST(Puzzles, HaveSavesInAGameThatTheFirstPlayerWins) {
  const Database database = test::opened("three-mens-morris");
  EXPECT_EQ(find_puzzles(database, {.count = 5, .kind = PuzzleKind::save}).size(), 5U);
  EXPECT_EQ(find_puzzles(database, {.count = 5, .kind = PuzzleKind::save, .max_plies = 8}).size(), 5U);
}

TEST(Puzzles, AreTheSamePositionsWithoutDepths) {
  for (const PuzzleKind kind : {PuzzleKind::win, PuzzleKind::save}) {
    EXPECT_EQ(positions_of_puzzles(test::opened("five-mens-morris"), {.kind = kind}),
              positions_of_puzzles(test::opened("five-mens-morris", {}, false), {.kind = kind}));
  }
}

SolveOptions remedy_of_puzzles(const Database& database, const PuzzleOptions& options) {
  try {
    find_puzzles(database, options);
  } catch (const MissingTable& error) {
    return remedy_for(database, error).value().options;
  }
  throw std::logic_error("no table was missing");
}

TEST(Puzzles, HaveRemediesThatBuildWhatTheyNeedAndNoMore) {
  const test::Scratch folder;
  const Database large(Game::built_in("nine-mens-morris"), folder.path());
  const Database small(Game::built_in("achi"), folder.path());
  const PuzzleOptions by_length{.count = 2, .max_plies = 9};
  EXPECT_EQ(remedy_of_puzzles(large, {}).depths, Depths::moving);
  EXPECT_EQ(remedy_of_puzzles(large, by_length).depths, Depths::moving);
  solve(small, {.depths = Depths::moving});
  solve(small, remedy_of_puzzles(small, by_length));
  EXPECT_EQ(find_puzzles(small, by_length).size(), 2U);
}

TEST(Puzzles, StartWithFreshCountersAndQualifyAWinThatMayBeTooLong) {
  for (const Puzzle& puzzle : find_puzzles(test::opened("five-mens-morris"), {.max_plies = 30})) {
    EXPECT_EQ(puzzle.position.clock(), 0);
    EXPECT_EQ(puzzle.position.move_number(), 1);
    EXPECT_THAT(describe_task(puzzle), testing::EndsWith(" plies."));
  }
  const Puzzle of_unknown_length =
      find_puzzles(test::opened("five-mens-morris", {}, false), {.count = 1}).at(0);
  EXPECT_THAT(describe_task(of_unknown_length), HasSubstr("50-move rule"));
}

TEST(Puzzles, OfImpossibleLengthsAreRefusedBeforeAnyGame) {
  const Database database = test::opened("five-mens-morris");
  const auto refused = [&](const PuzzleOptions& options, const char* cause) {
    const Job stops_any_game{.should_cancel = [] { return true; }};
    EXPECT_THAT([&] { find_puzzles(database, options, stops_any_game); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refused({.min_plies = 9999}, "the longest win in Five Men's Morris takes");
  refused({.max_plies = 1}, "at least 3 plies");
  refused({.kind = PuzzleKind::save, .max_plies = 1}, "at least 2 plies");
  refused({.min_plies = 4, .max_plies = 4}, "the next takes 5");
}

TEST(Openings, OfTooManyPliesAreRefusedBeforeAnyTableIsRead) {
  const test::Scratch empty;
  const Database database(Game::built_in("nine-mens-morris"), empty.path());
  EXPECT_THAT([&] { list_openings(database, 100, {}); }, ThrowsMessage<InputError>(HasSubstr("at most 8")));
  EXPECT_THROW(list_openings(database, 8, {}), MissingTable);
}

}  // namespace
}  // namespace morris
