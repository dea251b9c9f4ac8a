// Each function on many positions, against its twin for one.
#include "morris/arrays.hpp"

#include <gmock/gmock.h>

#include "morris/board.hpp"
#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/solved.hpp"
#include "tests/support/standard_game.hpp"

namespace morris::test {
namespace {

using testing::ElementsAreArray;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAreArray;

/// Positions from random games, their ends included.
struct RandomRows {
  RandomRows(const Game& game, std::size_t count) {
    std::mt19937 random(1);
    for (Position position = game.start(); positions.size() < count;) {
      positions.push_back(position);
      sides.push_back(position.sides());
      clocks.push_back(position.clock());
      const std::vector<Move> moves = game.moves(position);
      position = moves.empty() || random() % 40 == 0 ? game.start()
                                                     : game.play(position, moves[random() % moves.size()]);
    }
  }

  operator PositionRows() const { return {sides, clocks}; }

  std::vector<Position> positions;
  std::vector<Sides> sides;
  std::vector<int> clocks;
};

std::vector<MoveIndex> plain_optimal(const Database& database, const Position& position, Keep keep) {
  const Answer answer = database.query(position);
  const bool by_plies = keep == Keep::plies && (answer.value.plies || answer.value.to_capture);
  std::vector<MoveIndex> moves;
  for (const auto& [move, value, tried] : answer.moves) {
    if (by_plies ? value == answer.value : value.outcome == answer.value.outcome)
      moves.push_back(move_index(database.game(), move));
  }
  std::ranges::sort(moves);
  return moves;
}

Game game_of_seed(unsigned seed) { return random_small_game(seed).with_move_limit(seed % 4 == 3 ? 5 : 0); }

TEST(MoveIndex, IsAsDocumentedAndOneToOne) {
  const Game& game = standard();
  const auto point = [&](const char* name) { return game.find_point(name).value(); };
  EXPECT_EQ(move_index_count(game), 15000);
  EXPECT_EQ(move_index(game, parse_move(game, "d6")), point("d6") * 25);
  EXPECT_EQ(move_index(game, parse_move(game, "a1-a4xd7")),
            ((1 + point("a1")) * 24 + point("a4")) * 25 + 1 + point("d7"));
  EXPECT_THROW(move_index(game, parse_move(game, "xd7")), InputError);
  EXPECT_THROW(move_index(game, parse_move(game, "d6xa1xd7")), InputError);
  EXPECT_THROW(move_at(game, 15000), InputError);

  const Game two = small_game(R"("pieces": 5, "double-mill": "takes-two")");
  EXPECT_EQ(move_index(two, Move{no_point, 0, 2, 4}), 1 + 11 + 4 * 3 / 2 + 2);
  for (const Game& any : {game, two, Game::built_in("achi")}) {
    for (MoveIndex index = 0; index < move_index_count(any); ++index)
      ASSERT_EQ(move_index(any, move_at(any, index)), index);
  }
}

TEST(Arrays, FollowTheRulesOfAnyGame) {
  for (unsigned seed = 0; seed < seed_count(12); ++seed) {
    const Game game = seed == 0 ? standard() : game_of_seed(seed);
    const RandomRows rows(game, 600);
    const MoveLists legal = legal_moves(game, rows);
    const std::vector<std::uint64_t> keys = canonical_keys(game, rows.sides);
    const std::vector<Sides> images = symmetric_images(game, rows.sides);
    const std::vector<MoveIndex> images_of_moves = move_images(game);
    for (std::size_t row = 0; const Position& position : rows.positions) {
      std::vector<MoveIndex> wanted;
      for (const Move move : game.moves(position)) wanted.push_back(move_index(game, move));
      std::ranges::sort(wanted);
      ASSERT_THAT(wanted, ElementsAreArray(legal[row]));
      ASSERT_EQ(keys[row], canonical_key(game, position));
      const int symmetry = static_cast<int>(row) % symmetry_count(game);
      const Position image = transform(game, symmetry, position);
      ASSERT_EQ(images[row * symmetry_count(game) + symmetry], image.sides());
      if (!wanted.empty()) {
        const MoveIndex move =
            images_of_moves[symmetry * move_index_count(game) + wanted[row % wanted.size()]];
        const PlayedRows played = play_many(game, {{&image.sides(), 1}, {&rows.clocks[row], 1}}, {&move, 1});
        const Position next = game.play(position, move_at(game, wanted[row % wanted.size()]));
        ASSERT_EQ(played.sides[0], transform(game, symmetry, next).sides());
        ASSERT_EQ(played.clocks[0], next.clock());
      }
      ++row;
    }
  }
}

TEST(Arrays, GiveTheAnswersOfQueriesHoweverTheTablesAreStored) {
  for (unsigned seed = 0; seed < seed_count(8); ++seed) {
    const Scratch scratch;
    // The larger cache holds the blocks for the second call, and the smaller holds few or none.
    const Database database(game_of_seed(seed), scratch.path(), seed % 2 == 0 ? 1 << 22 : 1 << 13);
    const auto depths = static_cast<Depths>((seed + 2) % 3);
    solve(database, {.depths = depths, .packed = seed % 5 < 2});
    // There must be enough rows to bring in the radix sort.
    const RandomRows rows(database.game(), 2100);
    ValueRows wanted;
    for (const Position& position : rows.positions) wanted.push_back(database.probe(position));
    for (const ValueRows& found : {probe_many(database, rows), probe_many(database, rows.positions)}) {
      ASSERT_EQ(found.outcomes, wanted.outcomes) << seed;
      ASSERT_EQ(found.plies, wanted.plies) << seed;
    }
    for (const Keep keep : {Keep::plies, Keep::outcome}) {
      if (keep == Keep::plies && depths != Depths::all && rules_of(database.game()).move_limit == 0) continue;
      const MoveLists optimal = optimal_moves(database, rows, keep);
      for (std::size_t row = 0; row < rows.positions.size(); row += 3) {
        ASSERT_THAT(plain_optimal(database, rows.positions[row], keep), ElementsAreArray(optimal[row]))
            << seed << ' ' << to_text(database.game(), rows.positions[row]);
      }
    }
  }
}

TEST(Arrays, AgreeOverManyBlocksWhateverTheCacheHolds) {
  const Game game = Game::built_in("five-mens-morris");
  const RandomRows rows(game, 3000);
  const Database plain(game, solved_database("five-mens-morris"));
  ValueRows wanted;
  for (const Position& position : rows.positions) wanted.push_back(plain.probe(position));
  for (const std::size_t cache_bytes : {0, 1 << 18, 1 << 21, 1 << 26}) {
    const Database database(game, solved_database("five-mens-morris"), cache_bytes);
    // Asking for outcomes leaves blocks of values in the cache without their depths.
    for (std::size_t row = 0; row < rows.positions.size(); row += 2)
      static_cast<void>(database.outcome(rows.positions[row]));
    for (int call = 0; call < 2; ++call) {
      const ValueRows found = probe_many(database, rows, {.threads = 3});
      ASSERT_EQ(found.outcomes, wanted.outcomes) << cache_bytes;
      ASSERT_EQ(found.plies, wanted.plies) << cache_bytes;
    }
  }
}

TEST(SlowArrays, GiveTheSameMovesInOneCallAsInSeveral) {
  const Database& database = opened("nine-holes");
  const RandomRows some(database.game(), 1000);
  std::vector<Sides> many;
  while (many.size() < 140'000) many.insert(many.end(), some.sides.begin(), some.sides.end());
  const MoveLists expected = optimal_moves(database, some);
  const MoveLists found = optimal_moves(database, {many});
  for (std::size_t row = 0; row < many.size(); ++row)
    ASSERT_TRUE(std::ranges::equal(found[row], expected[row % some.sides.size()])) << row;
}

TEST(Arrays, NameTheFirstRowAtFault) {
  const Scratch scratch;
  const Database database(standard(), scratch.path(), 0);
  std::vector<Sides> sides(3000, Sides{3, 28, 0, 0});
  sides[5] = standard().start().sides();
  EXPECT_THAT([&] { probe_many(database, {sides}); },
              ThrowsMessage<MissingTable>(HasSubstr("row 5: the table")));
  sides[2900].other = sides[700].other = 7;
  const auto names_row_700 = ThrowsMessage<RowError>(HasSubstr("row 700: "));
  EXPECT_THAT([&] { probe_many(database, {sides}); }, names_row_700);
  EXPECT_THAT([&] { optimal_moves(database, {sides}); }, names_row_700);
  EXPECT_THAT([&] { legal_moves(standard(), {sides}); }, names_row_700);
  EXPECT_THAT([&] { canonical_keys(standard(), sides); }, names_row_700);

  const Position two =
      parse_position(standard(), "black=a1,a4 white=d1,d2 black-hand=7 white-hand=7 turn=black");
  const MoveIndex half_turn = move_index(standard(), parse_move(standard(), "a7"));
  EXPECT_THAT([&] { play_many(standard(), {{&two.sides(), 1}}, {&half_turn, 1}); },
              ThrowsMessage<RowError>(HasSubstr("leaves out a capture")));
}

std::vector<std::uint64_t> keys_from_play(const Database& database, const PlayOptions& options,
                                          int threads = 0) {
  std::vector<std::uint64_t> keys;
  sample_play(database, options, [&](const PlayedPosition& played) { keys.push_back(played.key); },
              {.threads = threads});
  return keys;
}

TEST(SamplePlay, LabelsEachPositionAsAQueryDoes) {
  for (const unsigned seed : {2, 3}) {
    const Scratch scratch;
    const Database database(game_of_seed(seed), scratch.path(), 1 << 20);
    solve(database);
    std::set<std::uint64_t> keys;
    const auto check = [&](const PlayedPosition& played) {
      EXPECT_EQ(played.key, canonical_key(database.game(), played.position));
      EXPECT_TRUE(keys.insert(played.key).second);
      EXPECT_EQ(played.value, database.probe(played.position));
      EXPECT_THAT(plain_optimal(database, played.position, Keep::plies), ElementsAreArray(played.optimal));
    };
    EXPECT_EQ(sample_play(database, {.size = 300, .random_moves = 0.5}, check), 300);
  }
}

TEST(SamplePlay, DependsOnItsSeedAloneAndFindsAllOfASmallGame) {
  const Game game = Game::built_in("nine-holes");
  const Database database(game, solved_database("nine-holes"));
  const PlayOptions all{.size = 1'000'000, .random_moves = 1, .game_plies = 12};
  std::vector<std::uint64_t> keys = keys_from_play(database, all, 2);

  std::set<std::uint64_t> reachable;
  for (std::vector<Position> open = {game.start()}; !open.empty();) {
    const Position position = open.back();
    open.pop_back();
    if (game.ending(position) || !reachable.insert(canonical_key(game, position)).second) continue;
    for (const Move move : game.moves(position)) open.push_back(game.play(position, move));
  }
  EXPECT_THAT(keys, UnorderedElementsAreArray(reachable));

  keys.resize(250);
  EXPECT_EQ(keys_from_play(database, {.size = 250, .random_moves = 1, .game_plies = 12}, 1), keys);
  EXPECT_NE(keys_from_play(database, {.size = 250, .seed = 2, .random_moves = 1, .game_plies = 12}), keys);
}

TEST(SamplePlay, IsThatOfTheFullDatabaseOrSaysWhatIsMissing) {
  const Database full = opened("nine-holes");
  const RandomRows rows(full.game(), 300);
  const PlayOptions by_plies{.size = 200, .random_moves = 0.5};
  const PlayOptions by_outcome{.size = 200, .random_moves = 0.5, .keep = Keep::outcome};
  for (const Depths depths : {Depths::none, Depths::moving}) {
    const Scratch scratch;
    const Database database(full.game(), scratch.path());
    solve(database, {.depths = depths});
    EXPECT_EQ(keys_from_play(database, by_outcome), keys_from_play(full, by_outcome));
    EXPECT_EQ(optimal_moves(database, rows, Keep::outcome).moves,
              optimal_moves(full, rows, Keep::outcome).moves);
    int notes = 0;
    sample_play(database, by_outcome, [](const PlayedPosition&) {},
                {.note = [&](std::string_view) { ++notes; }});
    EXPECT_EQ(notes, 1);

    EXPECT_THROW(optimal_moves(database, rows), MissingTable);
    try {
      keys_from_play(database, by_plies);
      ADD_FAILURE() << "a sample without its depths";
    } catch (const MissingTable& error) {
      solve(database, remedy_for(database, error).value().options);
    }
    EXPECT_EQ(keys_from_play(database, by_plies), keys_from_play(full, by_plies));
    EXPECT_EQ(optimal_moves(database, rows).moves, optimal_moves(full, rows).moves);
  }
}

TEST(SamplePlay, WithoutRandomMovesNeverLeavesTheDraw) {
  const Database database(Game::built_in("nine-holes"), solved_database("nine-holes"));
  const auto check = [](const PlayedPosition& played) { EXPECT_EQ(played.value.outcome, Outcome::draw); };
  EXPECT_EQ(sample_play(database, {.size = 100, .random_moves = 0}, check), 100);
  EXPECT_THROW(sample_play(database, {.size = 1, .random_moves = NAN}, check), InputError);
  EXPECT_THROW(sample_play(database, {.size = 1}, check, {.should_cancel = [] { return true; }}), Cancelled);
}

}  // namespace
}  // namespace morris::test
