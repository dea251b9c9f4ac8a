#include "morris/board.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/stats.hpp"
#include "tests/support/solved.hpp"
#include "tests/support/standard_game.hpp"

namespace morris::test {
namespace {

TEST(PublicBoard, GivesLinesNeighboursAndCoordinates) {
  const Game& game = standard();
  const Point d6 = game.find_point("d6").value();
  EXPECT_EQ(lines(game).size(), 16);
  EXPECT_EQ(points_in(neighbours(game, d6)).size(), 4);
  EXPECT_EQ(std::pair(coordinates(game, d6).x, coordinates(game, d6).y), std::pair(3, 5));
  EXPECT_THROW(neighbours(game, max_points), InputError);
  EXPECT_THROW(transform(game, symmetry_count(game), game.start()), InputError);
  EXPECT_THROW(canonical_key(Game::built_in("achi"), game.start()), InputError);
}

TEST(Symmetry, CommutesWithPlayAndKeepsTheKey) {
  Random random(1);
  for (const std::string& name : Game::built_in_names()) {
    const Game game = Game::built_in(name);
    Position position = game.start();
    for (int step = 0; step < 200; ++step) {
      if (game.ending(position)) position = game.start(Color::white);
      const std::vector<Move> moves = game.moves(position);
      Move move = moves[random() % moves.size()];
      if (move.to != no_point) move.take = no_point;
      const auto symmetry = static_cast<int>(random() % symmetry_count(game));
      const Position image = game.play(transform(game, symmetry, position), transform(game, symmetry, move));
      position = game.play(position, move);
      ASSERT_EQ(image, transform(game, symmetry, position));
      ASSERT_EQ(canonical_key(game, image), canonical_key(game, position));
    }
  }
}

TEST(CanonicalKey, DiffersBetweenSymmetryClassesAndNotBetweenColours) {
  const Database database(Game::built_in("achi"), solved_database("achi"));
  const Game& game = database.game();
  std::set<std::uint64_t> keys;
  list_positions(database, game.subspaces(), {}, [&](const Position& position, const Value&) {
    EXPECT_TRUE(keys.insert(canonical_key(game, position)).second);
    EXPECT_EQ(canonical_key(game, game.position(position.sides(), Color::white)),
              canonical_key(game, position));
  });
  EXPECT_GT(keys.size(), 500);
}

// Programs store keys, so these may never change. In docs/format.md, b4 is point 0 and b6 is point 1.
TEST(CanonicalKey, IsTheSameInEveryRelease) {
  const auto key = [](const char* text) {
    return canonical_key(standard(), parse_position(standard(), text));
  };
  EXPECT_EQ(key("start"), 0x99'000000'000000U);
  EXPECT_EQ(key("black=d2 white=f2 black-hand=8 white-hand=7 turn=black"), 0x87'000001'000002U);
  const std::string mill = "black=b2,d2,f2 white=d5 black-hand=6 white-hand=7 turn=black";
  EXPECT_EQ(key((mill + " capture=pending").c_str()), key(mill.c_str()) | std::uint64_t{1} << 56);
}

}  // namespace
}  // namespace morris::test
