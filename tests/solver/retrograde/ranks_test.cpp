#include "morris/ranks.hpp"

#include <gmock/gmock.h>

#include "db/generate/solve.hpp"
#include "morris/notation.hpp"
#include "morris/verify.hpp"
#include "tests/reference/reference_ranks.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

EndgameOrder endgames_in(const Folder& folder) {
  return folder.open({draws_of({3, 3, 0, 0}), Content::metric})->sections().endgames;
}

/// Plays the first move for one side, and every reply for the other. If the promise never drops, and play
/// cannot go round in a circle short of it, then play reaches the promised endgame or a better one.
class Follower {
 public:
  Follower(const Database& database, EndgameOrder endgames)
      : database_(database), endgames_(std::move(endgames)) {}

  /// Follows a position with empty hands. Returns the most turns for which play can stay short of the
  /// promised endgame.
  int follow(const Position& position) {
    const Game& game = database_.game();
    const Answer answer = database_.query(position, Detail::full);
    const std::optional<Rank>& rank = answer.value.rank;
    if (!rank || answer.moves.empty()) return 0;
    const bool is_short =
        rank->number > endgames_.rank_of(position.subspace().mover, position.subspace().other);
    if (const auto [known, is_new] = turns_.emplace(position, on_the_way); !is_new) {
      EXPECT_NE(known->second, on_the_way) << "a circle through " << to_text(game, position);
      return known->second;
    }
    const Position next = game.play(position, answer.moves.front().move);
    EXPECT_TRUE(!game.ending(next) || rank->number == 0) << to_text(game, position);
    int turns = 0;
    for (const Move reply : game.moves(next)) {
      const Position again = game.play(next, reply);
      if (database_.outcome(again) == Outcome::win) continue;
      EXPECT_GE(rank_of(database_, again), rank) << to_text(game, position);
      if (is_short) turns = std::max(turns, 1 + follow(again));
    }
    return turns_[position] = turns;
  }

 private:
  static constexpr int on_the_way = -1;

  const Database& database_;
  EndgameOrder endgames_;
  std::map<Position, int> turns_;
};

/// Holds a game's ranks to the reference, and returns how many different ranks there are.
std::size_t expect_reference_ranks(const Game& game, const std::vector<Subspace>& subspaces) {
  const Scratch scratch;
  const Database database(game, scratch.path());
  SolveOptions options = covering(game, subspaces, Depths::moving);
  options.ranks = true;
  solve(database, options);
  const ReferenceSolver values(game.definition(), subspaces);
  const std::map<Sides, int> expected =
      reference_ranks(game.definition(), values, endgames_in(Folder(game, scratch.path())));
  std::set<int> ranks;
  int differences = 0;
  for (const auto& [sides, number] : expected) {
    ranks.insert(number);
    const int found = rank_of(database, game.position(sides)).value_or(Rank{INT_MAX}).number;
    if (found != number && ++differences <= 3)
      ADD_FAILURE() << to_text(game, game.position(sides)) << ": " << found << ", not " << number;
  }
  EXPECT_EQ(verify(database, {.full = true}).verdict, Verdict::proved);
  return ranks.size();
}

class RankedRules : public testing::TestWithParam<std::string> {};

TEST_P(RankedRules, EqualTheReferenceSolverWithAnyHands) {
  const Game game = ladder_game(R"("pieces": 4)" + GetParam());
  EXPECT_GE(expect_reference_ranks(game, any_hands(game)), 3U);
}

TEST_P(RankedRules, EqualTheReferenceSolverOnCrowdedBoards) {
  std::size_t ranks = 0;
  for (const Game& game :
       {grid_game(R"("pieces": 5)" + GetParam()), small_game(R"("pieces": 6)" + GetParam())})
    ranks += expect_reference_ranks(game, game.subspaces());
  EXPECT_GE(ranks, 3U);
}

INSTANTIATE_TEST_SUITE_P(Ranks, RankedRules, testing::Values(R"(, "flying": 0, "full-board": "draws")"));
INSTANTIATE_TEST_SUITE_P(
    SlowRanks, RankedRules,
    testing::Values(R"(, "flying": 4)",
                    R"(, "all-in-mills": "no-capture", "double-mill": "takes-two", "blocked": "draws")",
                    R"(, "all-in-mills": "take-none", "blocked": "draws")",
                    R"(, "flying": 3, "blocked": "draws", "full-board": "draws")"));

/// Follows every drawn position with empty hands, and returns the longest way to a promised endgame.
int follow_all(const Game& game, const std::filesystem::path& tables) {
  const Database database(game, tables);
  Follower follower(database, endgames_in(Folder(game, tables)));
  int longest = 0;
  for (const Subspace& subspace : subspaces_up_to(game, max_pieces)) {
    database.walk(subspace, [&](const Position& position, const Value& value) {
      if (value.outcome == Outcome::draw) longest = std::max(longest, follower.follow(position));
      return !testing::Test::HasFailure();
    });
  }
  return longest;
}

TEST(Ranks, FollowingTheBestMovesReachesThePromisedEndgame) {
  const Scratch scratch;
  const Game game = ladder_game(R"("pieces": 5, "flying": 0, "blocked": "draws")");
  solve(Database(game, scratch.path()), {.depths = Depths::none, .up_to = max_pieces, .ranks = true});
  EXPECT_GT(follow_all(game, scratch.path()), 2);
}

TEST(SlowRanks, FollowingTheBestMovesReachesThePromisedEndgameInSixMensMorris) {
  EXPECT_GT(follow_all(Game::built_in("six-mens-morris"), ranked_database("six-mens-morris")), 5);
}

TEST(Endgames, AreOrderedByScoreWhicheverSideHasMorePieces) {
  const Game game = small_game(R"("pieces": 5)");
  const std::map<PieceCounts, double> leads = {{{3, 4}, 0.2}, {{5, 4}, 0.1}, {{5, 3}, 0.1}, {{3, 5}, -0.5}};
  const EndgameOrder order = EndgameOrder::by_score(game.definition(), [&](const Subspace& subspace) {
    return leads.contains({subspace.mover, subspace.other}) ? leads.at({subspace.mover, subspace.other}) : 0;
  });
  EXPECT_THAT(order.ascending(),
              testing::ElementsAre(PieceCounts(5, 4), PieceCounts(3, 4), PieceCounts(5, 3)));
  EXPECT_EQ(order.rank(order.rank_of(4, 3)), (Rank{-2, 4, 3}));
  EXPECT_EQ(describe(order.rank(-2), Color::black), "White can force 3 pieces against 4");
  EXPECT_TRUE(order.fits(game.definition()));
  EXPECT_FALSE(order.fits(small_game().definition()));
}

}  // namespace
}  // namespace morris::test
