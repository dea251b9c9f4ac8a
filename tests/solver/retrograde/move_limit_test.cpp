#include <gmock/gmock.h>

#include <algorithm>

#include "db/generate/solve.hpp"
#include "db/generate/table_writer.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/stats.hpp"
#include "morris/verify.hpp"
#include "platform/paths.hpp"
#include "tests/reference/reference_clock.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace morris::test {
namespace {

Position at_clock(const Game& game, const Position& position, int clock) {
  const Sides& sides = position.sides();
  return game.position(
      Setup{sides.mover, sides.other, sides.mover_hand, sides.other_hand, Color::black, 0, clock});
}

bool is_same(const ReferenceClock::Result& expected, const Value& value) {
  return value == (expected.outcome == Outcome::draw
                       ? Value{}
                       : Value{.outcome = expected.outcome, .to_capture = expected.to_capture});
}

/// Holds every position at every clock to the reference, and its moves too at one clock. Returns the longest
/// distance.
int expect_reference_values(const Game& game, const std::vector<Subspace>& subspaces, bool packed) {
  SCOPED_TRACE(rules_text(game));
  const Scratch scratch;
  const Database database(game, scratch.path());
  SolveOptions options = covering(game, subspaces, Depths::none);
  options.packed = packed;
  solve(database, options);
  const bool places = std::ranges::any_of(subspaces, &Subspace::mover_hand);
  const std::optional<int> up_to = places ? std::nullopt : std::optional(rules_of(game).pieces);
  EXPECT_EQ(verify(database, {.full = true, .up_to = up_to}).verdict, Verdict::proved);

  ReferenceClock reference(game.definition());
  const int limit = rules_of(game).move_limit;
  int longest = 0;
  int turn = 0;
  for (const auto& [start, value] : values_in(database, subspaces)) {
    longest = std::max(longest, value.to_capture.value_or(0));
    bool same = is_same(reference.value(start.sides(), 0), value);
    for (int clock = 0; clock <= limit; ++clock) {
      const Position position = at_clock(game, start, clock);
      same = same && is_same(reference.value(start.sides(), clock), database.probe(position));
    }
    const Position position = at_clock(game, start, ++turn % (limit + 1));
    for (const auto& [move, moved, tried] : database.query(position, Detail::full).moves)
      same = same && is_same(reference.value(start.sides(), position.clock(), move), moved);
    if (same) continue;
    ADD_FAILURE() << to_text(game, position);
    break;
  }
  return longest;
}

TEST(MoveLimit, EqualsTheReferenceThatCarriesTheClock) {
  for (const int limit : {1, 2, 3}) {
    const Game game = Game::built_in("three-mens-morris").with_move_limit(limit);
    EXPECT_EQ(expect_reference_values(game, any_hands(game), limit == 3), limit);
  }
  const Game game = grid_game(R"("pieces": 4, "move-limit": 4)");
  EXPECT_EQ(expect_reference_values(game, any_hands(game), false), 4);
}

TEST(SlowMoveLimit, EqualsTheReferenceUnderSeededRules) {
  for (unsigned seed = 0; seed < seed_count(6); ++seed) {
    const Game game = random_small_game(seed + 100).with_move_limit(static_cast<int>(1 + seed * 4 % 7));
    expect_reference_values(
        game, game.point_count() < 10 ? any_hands(game) : subspaces_up_to(game, max_pieces), seed % 4 == 2);
  }
}

TEST(MoveLimit, DistancesOfTwoBytesAreTheSame) {
  const Game game = small_game(R"("pieces": 4, "move-limit": 1000)");
  const Scratch narrow;
  const Scratch wide;
  solve(Folder(game, narrow.path()));
  solve(Folder(game, wide.path()), {}, {}, {.wide_depths = true});
  EXPECT_EQ(Folder(game, wide.path()).open({{{4, 4, 0, 0}}, Content::metric})->header().metric_bytes, 2);
  EXPECT_EQ(hashes_in(Folder(game, wide.path())), hashes_in(Folder(game, narrow.path())));
}

class MoveLimitInPlay : public testing::Test {
 protected:
  static constexpr int limit = 12;

  MoveLimitInPlay() { solve(database, {.up_to = 4}); }

  /// Wins that the limit only just allows.
  [[nodiscard]] std::vector<Position> tight_wins() const {
    std::vector<Position> wins;
    sample_positions(database, subspaces_up_to(game, 4), {.outcome = Outcome::win, .min_plies = 5}, 10, 1,
                     [&](const Position& position, const Value& value) {
                       wins.push_back(at_clock(game, position, limit - value.to_capture.value()));
                     });
    return wins;
  }

  Scratch scratch;
  Game game = Game::built_in("five-mens-morris").with_move_limit(limit);
  Database database{game, scratch.path()};
};

TEST_F(MoveLimitInPlay, PerfectConvertsWithinItAgainstTheLongestDefence) {
  Random random(1);
  for (const Position& start : tight_wins()) {
    EXPECT_EQ(database.outcome(at_clock(game, start, start.clock() + 1)), Outcome::draw);
    Match match(game, start);
    while (!match.result()) {
      match.play(match.position().turn() == start.turn()
                     ? choose_move(database, match, Level::perfect, random)
                     : database.query(match.position()).moves.front().move);
    }
    EXPECT_EQ(match.result()->winner(), start.turn()) << to_text(game, start);
  }
}

TEST_F(MoveLimitInPlay, TriesCountTheRepliesThatLoseAtThatClock) {
  const Position position = at_clock(game, tight_wins().front(), limit - 3);
  for (const auto& [move, value, tried] : database.query(position, Detail::tries).moves) {
    if (!tried) continue;
    const Answer next = database.query(game.play(position, move));
    EXPECT_EQ(tried->losing_replies,
              std::ranges::count(next.moves, Outcome::loss,
                                 [](const ScoredMove& reply) { return reply.value.outcome; }));
  }
}

TEST_F(MoveLimitInPlay, LostDistancesAreMissedAndRebuiltAndAPackKeepsThem) {
  const Position position = tight_wins().front();
  const Folder folder(game, scratch.path());
  const auto hashes = hashes_in(folder);
  // The file is open, so Windows may keep its name if it is only removed.
  replace_file(folder.path_of({{position.subspace()}, Content::metric}), scratch.path() / "lost");
  const Database reopened(game, scratch.path());
  EXPECT_THROW(static_cast<void>(reopened.outcome(position)), MissingTable);
  const VerifyReport report = verify(reopened, {.full = true, .up_to = 4});
  EXPECT_EQ(report.verdict, Verdict::incomplete);
  solve(reopened, report.remedy.value().options);
  EXPECT_EQ(hashes_in(folder), hashes);

  const Database packed(game, scratch.path() / "packed");
  pack(reopened, packed, {.depths = Depths::none});
  EXPECT_EQ(packed.probe(position).to_capture, limit - position.clock());
  EXPECT_THROW(static_cast<void>(Database(game.with_move_limit(0), scratch.path())
                                     .outcome(game.with_move_limit(0).position(position.sides()))),
               MissingTable);
}

// A table of another limit is sound in every way, and differs only in its longest results.
TEST_F(MoveLimitInPlay, TheProofFindsEntriesOfAnotherLimit) {
  const Folder folder(game, scratch.path());
  const Folder longer(game.with_move_limit(limit + 2), scratch.path());
  solve(Database(longer.game(), scratch.path()), {.up_to = 4});
  const TableId table{{4, 4, 0, 0}};
  const auto values = longer.open({table, Content::values});
  const auto distances = longer.open({table, Content::metric});
  ASSERT_NE(values->header().values_hash, folder.open({table})->header().values_hash);
  TableWriter writer(folder, table, 1, {.blocking = values->header().blocking});
  for (std::uint32_t batch = 0; batch < writer.blocking().batches(); ++batch) {
    Rows rows;
    read_batch(*values, distances.get(), batch, rows);
    writer.write(batch, rows.bits, rows.metric);
  }
  writer.commit();

  const VerifyReport report = verify(Database(game, scratch.path()), {.full = true, .up_to = 4});
  ASSERT_EQ(report.verdict, Verdict::failed);
  EXPECT_EQ(report.problems.front().file.filename(), "4-4-0-0.wins");
  EXPECT_EQ(report.problems.front().derived, "not a win");
}

}  // namespace
}  // namespace morris::test
