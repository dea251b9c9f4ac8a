#include <gmock/gmock.h>

#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/ranks.hpp"
#include "play/search/search.hpp"
#include "tests/reference/plain_search.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

Move any_move(const Game& game, const Position& position, Random& random) {
  const std::vector<Move> moves = game.moves(position);
  return moves.at(random() % moves.size());
}

Database five_mens(bool ranks) {
  return Database(Game::built_in("five-mens-morris"),
                  ranks ? ranked_database("five-mens-morris") : solved_database("five-mens-morris"));
}

TEST(Search, EqualsThePlainSearch) {
  Random random(1);
  for (const Game& game :
       {Game::built_in("nine-mens-morris"), Game::built_in("lasker-morris"), Game::built_in("nine-holes"),
        small_game(R"("pieces": 5, "all-in-mills": "take-none", "blocked": "draws")"),
        grid_game(R"("pieces": 5, "full-board": "draws")"),
        wheel_game(R"("pieces": 5, "all-in-mills": "no-capture", "double-mill": "takes-two")")}) {
    Search search(game.definition());
    const PlainSearch plain{game.definition()};
    Position position = game.start();
    for (int step = 0; step < 400; ++step) {
      const int plies = step % 3 + (game.point_count() < 12 ? 2 : 0);
      ASSERT_EQ(search.score({position.sides()}, plies),
                plain.score(position.sides(), plies, -plain.win, plain.win))
          << to_text(game, position) << " at " << plies;
      position = game.ending(position) ? game.start() : game.play(position, any_move(game, position, random));
    }
  }
}

TEST(Tries, OfAPackAreThoseOfItsSource) {
  const Database source = five_mens(true);
  const Game& game = source.game();
  const Scratch scratch;
  const Database copy(game, scratch.path());
  pack(source, copy);
  const auto chances = [](const Database& database, const Position& position) {
    std::vector<std::pair<std::string, double>> found;
    for (const auto& [move, value, tried] : database.query(position, Detail::tries).moves) {
      if (tried) found.emplace_back(to_text(database.game(), move), tried->chance);
    }
    return found;
  };
  Position position = game.start();
  for (const char* move : {"a1", "c1", "a3"}) {
    position = game.play(position, parse_move(game, move));
    EXPECT_THAT(chances(copy, position),
                testing::AllOf(testing::SizeIs(testing::Gt(0)), chances(source, position)));
  }
}

TEST(SlowTries, CountTheRepliesOfEachDrawAndOrderThemAlikeEachTime) {
  for (const bool ranks : {false, true}) {
    const Database database = five_mens(ranks);
    const Game& game = database.game();
    Position position = game.start();
    for (int ply = 0; ply < 12 && !game.ending(position); ++ply) {
      const Answer answer = database.query(position, Detail::tries);
      EXPECT_EQ(five_mens(ranks).query(position, Detail::tries), answer);
      double last_chance = 1;
      for (const auto& [move, value, if_drawn] : answer.moves) {
        ASSERT_EQ(if_drawn.has_value(), value.outcome == Outcome::draw);
        if (!if_drawn) continue;
        const Try& tried = *if_drawn;
        const Answer next = database.query(game.play(position, move));
        EXPECT_EQ(tried.replies, std::ssize(next.moves));
        EXPECT_EQ(tried.losing_replies,
                  std::ranges::count(next.moves, Outcome::loss,
                                     [](const ScoredMove& reply) { return reply.value.outcome; }));
        EXPECT_EQ(value.rank.value_or(Rank{}),
                  -rank_of(database, game.play(position, move)).value_or(Rank{}));
        EXPECT_LE(tried.chance, std::exchange(last_chance, tried.chance));
      }
      position = game.play(position, answer.moves.front().move);
    }
  }
}

/// The plies for which Medium holds the draw against Black's `choose`, over a few games.
std::size_t plies_held(const Database& database, const std::function<Move(const Match&, Random&)>& choose) {
  std::size_t plies = 0;
  for (int seed = 0; seed < 16; ++seed) {
    Random random(seed);
    Match match(database.game(), database.game().start(seed % 2 == 0 ? Color::black : Color::white));
    while (!match.result() && match.moves().size() < 30 &&
           database.outcome(match.position()) == Outcome::draw) {
      const bool ours = match.position().turn() == Color::black;
      match.play(ours ? choose(match, random) : choose_move(database, match, Level::medium, random));
      EXPECT_TRUE(!ours || database.outcome(match.position()) == Outcome::draw);
    }
    plies += match.moves().size();
  }
  return plies;
}

TEST(SlowPerfect, TrapsASearchFarSoonerThanAnyDrawingMoveDoes) {
  for (const auto& tables : {solved_database("six-mens-morris"), ranked_database("six-mens-morris")}) {
    const Database database(Game::built_in("six-mens-morris"), tables);
    const auto perfect = [&](const Match& match, Random& random) {
      return choose_move(database, match, Level::perfect, random);
    };
    const auto any_draw = [&](const Match& match, Random& random) {
      std::vector<ScoredMove> moves = database.query(match.position()).moves;
      std::erase_if(moves, [](const ScoredMove& scored) { return scored.value.outcome != Outcome::draw; });
      return moves.at(random() % moves.size()).move;
    };
    EXPECT_LT(3 * plies_held(database, perfect), 2 * plies_held(database, any_draw));
  }
}

TEST(SlowPerfect, InALostGameGivesTheOpponentMoreWaysToSlipThanTheLongestDefence) {
  const Database database = five_mens(false);
  const Game& game = database.game();
  Random random(1);
  const auto slips_after = [&](const Position& position, Move move) {
    const Match match(game, game.play(position, move));
    int slips = 0;
    for (int round = 0; round < 4; ++round) {
      const Position next = game.play(match.position(), choose_move(database, match, Level::medium, random));
      slips += database.outcome(next) == Outcome::loss ? 0 : 1;
    }
    return slips;
  };
  int by_perfect = 0;
  int by_longest = 0;
  int seen = 0;
  database.walk({3, 3, 2, 2}, [&](const Position& position, const Value& value) {
    if (value.outcome != Outcome::loss || value.plies < 12 || seen++ % 20 != 0) return true;
    by_perfect += slips_after(position, choose_move(database, Match(game, position), Level::perfect, random));
    by_longest += slips_after(position, database.query(position).moves.front().move);
    return seen < 1200;
  });
  EXPECT_GT(by_perfect, by_longest);
}

TEST(Judge, TellsAnInaccuracyFromAMistake) {
  const Scratch scratch;
  const Database database(ladder_game(), scratch.path());
  solve(database, {.ranks = true});
  const Game& game = database.game();
  std::set<std::pair<bool, bool>> kinds;
  for (const auto& [position, value] : values_in(database, {{3, 3, 2, 2}})) {
    const Answer answer = database.query(position, Detail::full);
    for (std::size_t i = 0; i < answer.moves.size() && value.outcome == Outcome::draw; ++i) {
      const bool loses = !answer.moves[i].value.rank;
      const bool concedes = !loses && answer.moves[i].value.rank != answer.value.rank;
      if (!kinds.emplace(loses, concedes).second) continue;
      Record record{GameTree(position)};
      record.play(database.game(), answer.moves[i].move);
      const JudgedMove judged = judge(database, record).moves.at(0);
      EXPECT_EQ(judged.is_mistake(), loses);
      EXPECT_EQ(judged.is_inaccuracy(), concedes);
      EXPECT_EQ(judged.value, answer.moves[i].value);
      EXPECT_EQ(judged.best_try.has_value(), loses || concedes);
      const Position after_best = game.play(position, judged.best.value_or(Move{}));
      if (loses) {
        EXPECT_EQ(judged.best, database.query(position, Detail::tries).moves.front().move);
      } else {
        EXPECT_EQ(-rank_of(database, after_best).value_or(Rank{INT_MAX}), answer.value.rank);
      }
    }
    if (kinds.size() == 3) break;
  }
  EXPECT_EQ(kinds.size(), 3U);
}

}  // namespace
}  // namespace morris::test
