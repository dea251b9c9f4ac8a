#include "morris/play.hpp"

#include <gmock/gmock.h>

#include <set>

#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "morris/solve.hpp"
#include "play/search/search.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/solved.hpp"

namespace morris {
namespace {

using test::opened;

void play(Match& match, std::initializer_list<const char*> moves) {
  for (const char* move : moves) match.play(parse_move(match.game(), move));
}

TEST(Match, DrawsAtTheThirdRepetition) {
  const Game game = Game::built_in("nine-mens-morris");
  Match match(game, parse_position(game, "black=a1,b2,c3,g7 white=a7,b6,c5,g1 turn=black"));
  play(match, {"a1-d1", "a7-d7", "d1-a1", "d7-a7", "a1-d1", "a7-d7", "d1-a1"});
  EXPECT_FALSE(match.result());
  play(match, {"d7-a7"});
  EXPECT_EQ(to_text(match.result().value_or(Termination{})), "A draw: the same position came a third time");
  EXPECT_TRUE(match.undo());
  EXPECT_FALSE(match.result());
}

TEST(Match, JoinsAMillAndItsCapture) {
  const Game game = Game::built_in("nine-mens-morris");
  Match match(game, game.start());
  play(match, {"a7", "d6", "d7", "f4"});
  const Position before = match.position();
  play(match, {"g7", "xd6"});
  EXPECT_EQ(to_text(game, match.moves().back()), "g7xd6");
  match.undo();
  EXPECT_EQ(match.position(), before);
}

TEST(Search, KeepsToItsBudget) {
  const Game game = Game::built_in("lasker-morris");
  Random random(1);
  Search search(game.definition(), 2000);
  search.best_move(game.start(), game.moves(game.start()), Search::max_plies, random);
  EXPECT_THAT(search.work(), testing::AllOf(testing::Gt(2000), testing::Le(2012)));
}

TEST(Search, FindsEveryShortWin) {
  const Database database = opened("three-mens-morris");
  const Game& game = database.game();
  Random random(1);
  int wins = 0;
  database.walk({3, 3, 0, 0}, [&](const Position& position, const Value& value) {
    if (value.outcome != Outcome::win || value.plies > 5) return true;
    ++wins;
    const Move move = Search(game.definition()).best_move(position, game.moves(position), 6, random);
    EXPECT_EQ(database.probe(game.play(position, move)), (Value{Outcome::loss, value.plies.value_or(0) - 1}));
    return true;
  });
  EXPECT_GT(wins, 10);
}

TEST(Search, SeesTheDrawThatAMoveLimitBrings) {
  const Game game = Game::built_in("nine-mens-morris").with_move_limit(10);
  const Sides ahead = parse_position(game, "black=a1,b2,c3,g7,d5 white=a7,b6,c5,g1 turn=black").sides();
  Search search(game.definition());
  EXPECT_GT(search.score({ahead, 8}, 1), 0);
  EXPECT_EQ(search.score({ahead, 8}, 2), 0);
  EXPECT_EQ(search.score({ahead, 9}, 1), 0);
}

TEST(Computer, PlaysEveryGameWithoutTables) {
  const test::Scratch empty;
  Random random(1);
  for (const std::string& name : Game::built_in_names()) {
    const Database database(Game::built_in(name), empty.path());
    Match match(database.game(), database.game().start());
    EXPECT_THROW(choose_move(database, match, Level::perfect, random), MissingTable);
    for (int ply = 0; ply < 30 && !match.result(); ++ply)
      match.play(choose_move(database, match, static_cast<Level>(ply % 3), random));
    EXPECT_GE(match.moves().size(), 5U);
  }
}

TEST(Perfect, EndsAWinInExactlyItsPlies) {
  const Database database = opened("nine-mens-morris", 3);
  const Game& game = database.game();
  Random random(1);
  std::set<int> depths;
  database.walk({3, 3, 0, 0}, [&](const Position& position, const Value& value) {
    if (!value.plies || !depths.insert(*value.plies).second) return true;
    EXPECT_EQ(std::ssize(perfect_line(database, position).moves), *value.plies);
    Match match(game, position);
    while (!match.result()) {
      const Answer answer = database.query(match.position());
      match.play(answer.value.outcome == Outcome::win ? choose_move(database, match, Level::perfect, random)
                                                      : answer.moves.front().move);
    }
    EXPECT_EQ(std::ssize(match.moves()), *value.plies);
    return true;
  });
  EXPECT_GT(depths.size(), 20U);
}

TEST(Perfect, SaysWhatItLacksToFinishAWinAndThenFinishesIt) {
  const Game game = Game::built_in("nine-mens-morris");
  const Position won =
      game.play(parse_position(game, "black=a4,d5,g4 white=d7,g1,g7 turn=black"), parse_move(game, "a4-a7"));
  Random random(1);
  for (const bool with_values : {false, true}) {
    const test::Scratch scratch;
    const Database database(game, scratch.path());
    if (with_values) solve(database, {.depths = Depths::none, .up_to = 3});
    EXPECT_THROW(check_perfect_play(database, won), MissingTable);
    Match match(game, won);
    try {
      choose_move(database, match, Level::perfect, random);
      ADD_FAILURE() << "a move without its tables";
    } catch (const MissingTable& error) {
      solve(database, remedy_for(database, error, {won}).value().options);
    }
    EXPECT_NO_THROW(check_perfect_play(database, won));
    EXPECT_THROW(check_perfect_play(database, game.start()), MissingTable);
    while (!match.result()) match.play(choose_move(database, match, Level::perfect, random));
    EXPECT_EQ(match.result()->winner(), won.turn());
  }
}

TEST(Perfect, KeepsADrawAndVaries) {
  const Database database = opened("nine-holes");
  const Game& game = database.game();
  Random random(1);
  std::set<std::vector<Move>> games;
  for (int round = 0; round < 6; ++round) {
    Match match(game, game.start());
    while (!match.result() && match.moves().size() < 8) {
      match.play(choose_move(database, match, Level::perfect, random));
      ASSERT_EQ(database.outcome(match.position()), Outcome::draw);
    }
    games.insert(match.moves());
  }
  EXPECT_GT(games.size(), 1U);
}

TEST(PerfectLine, StopsAtARepetitionOrForWantOfDepths) {
  const Database holes = opened("nine-holes");
  EXPECT_EQ(perfect_line(holes, holes.game().start()).stop, PerfectLine::Stop::repetition);
  const Database values = opened("nine-mens-morris", 3, false);
  const Position lost = parse_position(values.game(), "black=a4,d5,g4 white=d7,g1,g7 turn=black");
  const Position won = values.game().play(lost, parse_move(values.game(), "a4-a7"));
  EXPECT_EQ(perfect_line(values, won).stop, PerfectLine::Stop::no_depths);
  EXPECT_FALSE(values.query(won).progress);
}

}  // namespace
}  // namespace morris
