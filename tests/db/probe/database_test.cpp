#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "db/generate/draft.hpp"
#include "db/generate/solve.hpp"
#include "morris/notation.hpp"
#include "solver/game/moves.hpp"
#include "tests/db/system_calls.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/games.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

struct Census {
  const char* game;
  std::array<int, 3> losses_draws_wins;
  int longest;
  Value start;
};

class KnownCounts : public testing::TestWithParam<Census> {};

// The counts are of the positions reachable from the start, with the colour to move and without symmetry.
TEST_P(KnownCounts, AreReproduced) {
  const Game game = Game::built_in(GetParam().game);
  const Database database(game, solved_database(game.name()));
  std::array<int, 3> counts{};
  int longest = 0;
  std::set<Position> seen = {game.start()};
  for (std::vector<Position> pending = {game.start()}; !pending.empty();) {
    const Position position = pending.back();
    pending.pop_back();
    const Answer answer = database.query(position);
    ++counts.at(static_cast<int>(answer.value.outcome));
    longest = std::max(longest, answer.value.plies.value_or(0));
    for (const ScoredMove& scored : answer.moves) {
      if (seen.insert(game.play(position, scored.move)).second)
        pending.push_back(game.play(position, scored.move));
    }
  }
  EXPECT_EQ(counts, GetParam().losses_draws_wins);
  EXPECT_EQ(longest, GetParam().longest);
  EXPECT_EQ(database.probe(game.start()), GetParam().start);
}

INSTANTIATE_TEST_SUITE_P(Database, KnownCounts,
                         testing::Values(Census{"nine-holes", {730, 2742, 1994}, 5, {}},
                                         Census{"nine-holes-free", {522, 2446, 2502}, 3, {}},
                                         Census{
                                             "three-mens-morris", {1185, 1208, 2997}, 10, {Outcome::win, 9}},
                                         Census{"achi", {2189, 0, 3527}, 11, {Outcome::win, 11}}));

// Figure 9 of Gasser, "Solving Nine Men's Morris".
TEST(Database, WithoutDepthsGivesTheValueAndWarnsOfNoProgress) {
  const Game game = Game::built_in("nine-mens-morris");
  const Position lost = parse_position(game, "black=a4,d5,g4 white=d7,g1,g7 turn=black");
  EXPECT_EQ(Database(game, solved_database(game.name(), 3)).probe(lost), (Value{Outcome::loss, 26}));
  const Answer answer = Database(game, solved_database(game.name(), 3, false))
                            .query(game.play(lost, parse_move(game, "d5-a7")));
  EXPECT_EQ(answer.value, (Value{Outcome::win, std::nullopt}));
  EXPECT_FALSE(answer.progress);
}

TEST(Database, AnswersAFinishedGameWithoutTables) {
  const Game game = Game::built_in("nine-mens-morris");
  const Scratch empty;
  const Database database(game, empty.path());
  for (const char* text :
       {"black=a1,a7 white=c4,d5,f4 turn=black", "black=a1,a7,g7,g1 white=a4,d7,g4,d1 turn=black"}) {
    EXPECT_EQ(database.query(parse_position(game, text)).value, (Value{Outcome::loss, 0}));
  }
  EXPECT_THROW(static_cast<void>(database.probe(game.start())), MissingTable);
}

TEST(Database, GivesTheValueWhenTheDepthsBeneathAreLost) {
  const Game game = Game::built_in("achi");
  const Scratch scratch;
  copy_database(solved_database("achi"), scratch.path());
  std::filesystem::remove(scratch.path() / "achi/0-1-4-3.loss-depths");
  const Answer answer = Database(game, scratch.path()).query(game.start());
  EXPECT_EQ(answer.value, (Value{Outcome::win, 11}));
  EXPECT_EQ(answer.moves.front().value, (Value{Outcome::win, std::nullopt}));
}

TEST(Database, TakesAGamesOwnFolder) {
  const Game game = Game::built_in("achi");
  const std::filesystem::path own = solved_database("achi") / "achi";
  EXPECT_EQ(Database(game, own).probe(game.start()), (Value{Outcome::win, 11}));
  const Database other(Game::built_in("nine-holes"), own);
  EXPECT_THAT([&] { return other.probe(other.game().start()); },
              testing::ThrowsMessage<MissingTable>(testing::HasSubstr("use its parent")));
}

TEST(Database, DoesNotLookForMissingDepthsOnEveryProbe) {
  const Game game = Game::built_in("achi");
  const Database database(game, solved_database("achi", {}, false));
  files_opened = 0;
  for (int probe = 0; probe < 10'000; ++probe) ASSERT_EQ(database.probe(game.start()).outcome, Outcome::win);
  // The values are opened once, and the depths are looked for once more at each tick of the file system's
  // clock.
  EXPECT_THAT(files_opened.load(), testing::AllOf(testing::Ge(2), testing::Le(4)));
}

TEST(Database, RefusesAPositionOfAnotherGame) {
  const Database database(Game::built_in("nine-holes"), solved_database("nine-holes"));
  EXPECT_THROW(static_cast<void>(database.probe(Game::built_in("morabaraba").start())), InputError);
}

TEST(Database, FindsTablesSolvedAfterItWasOpened) {
  const Game game = Game::built_in("three-mens-morris");
  const Scratch scratch;
  const Database database(game, scratch.path());
  EXPECT_THROW(static_cast<void>(database.probe(game.start())), MissingTable);
  solve(Folder(game, scratch.path()), {.depths = Depths::none});
  EXPECT_EQ(database.probe(game.start()), (Value{Outcome::win, std::nullopt}));
  solve(Folder(game, scratch.path()));
  // The wait is longer than a tick of the file system's clock, which this solve may have taken less than.
  std::this_thread::sleep_for(std::chrono::milliseconds(15));
  EXPECT_EQ(database.probe(game.start()), (Value{Outcome::win, 9}));
}

TEST(Database, CountsAndHistogramsAreThoseOfAWalk) {
  const Game game = Game::built_in("nine-mens-morris");
  const Folder folder(game, solved_database(game.name(), 3));
  const Subspace subspace{3, 3, 0, 0};
  const auto values = values_in(Database(game, solved_database(game.name(), 3)), {subspace});
  EXPECT_EQ(values.size(), 169'626);
  for (const TableKind kind : wins_and_losses) {
    std::vector<std::uint64_t> histogram(14);
    for (const auto& [position, value] : values) {
      if (value.outcome == (kind == TableKind::wins ? Outcome::win : Outcome::loss))
        ++histogram.at((value.plies.value_or(99) + 1) / 2);
    }
    const auto file = folder.open({{subspace, kind}, Content::metric});
    EXPECT_EQ(file->sections().histogram, histogram);
    EXPECT_EQ(file->header().count, kind == TableKind::wins ? 140'621 : 28'736);
  }
}

TEST(Database, RefusesTablesThatDeferToEachOther) {
  const Game game = Game::built_in("nine-holes");
  const Scratch scratch;
  copy_database(solved_database(game.name()), scratch.path());
  const Folder folder(game, scratch.path());
  for (const FileId& file : folder.list()) draft_left_out(folder, *folder.open(file))->commit();
  EXPECT_THROW(static_cast<void>(Database(game, scratch.path()).probe(game.start())), DamagedTable);
}

TEST(ConcurrentProbes, ThroughATinyCacheAgreeWithOneThread) {
  const Game game = Game::built_in("nine-holes");
  const std::filesystem::path tables = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1/full";
  const auto expected = values_in(Database(game, tables), game.subspaces());
  const FewDescriptors few(48);
  const Database shared(game, tables, std::size_t{32} * 250);
  std::atomic<int> wrong = 0;
  std::vector<std::jthread> threads;
  for (std::size_t stride : {1, 3, 5, 7, 11, 13, 17, 19}) {
    threads.emplace_back([&, stride] {
      for (std::size_t i = 0; i < 4 * expected.size(); ++i) {
        const auto& [position, value] = expected[i * stride % expected.size()];
        wrong += shared.query(position).value == value ? 0 : 1;
      }
    });
  }
  threads.clear();
  EXPECT_EQ(wrong, 0);
}

TEST(ConcurrentProbes, StayRightWhileTheFilesAreReplaced) {
  const Game game = Game::built_in("nine-holes");
  const std::filesystem::path formats = std::filesystem::path(MORRIS_SOURCE_DIR) / "data/format-1";
  const auto expected = values_in(Database(game, formats / "full"), game.subspaces());
  const Scratch scratch;
  copy_database(formats / "packed", scratch.path());
  const Database shared(game, scratch.path(), 0);
  std::atomic<int> wrong = 0;
  std::vector<std::jthread> readers;
  readers.reserve(3);
  for (int reader = 0; reader < 3; ++reader) {
    readers.emplace_back([&](const std::stop_token& stop) {
      for (std::size_t i = 0; !stop.stop_requested(); i = (i + 7) % expected.size()) {
        wrong += shared.probe(expected[i].first) == expected[i].second ? 0 : 1;
        if (i % 16 == 0) shared.refresh();
      }
    });
  }
  solve(shared, {}, {.threads = 1});
  readers.clear();
  EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace morris::test
