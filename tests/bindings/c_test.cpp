#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "morris/board.hpp"
#include "morris/database.hpp"
#include "morris/morris.h"
#include "morris/notation.hpp"
#include "morris/solve.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/reference_database.hpp"
#include "tests/support/solved.hpp"
#include "tests/support/web_host.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;

class CLibrary : public testing::Test {
 protected:
  ~CLibrary() override {
    morris_game_close(game_);
    morris_database_close(database_);
  }

  void open(const char* name, const std::filesystem::path& folder) {
    ASSERT_EQ(morris_game_open(name, 0, &game_, &error_), MORRIS_OK);
    ASSERT_EQ(morris_database_open(game_, folder.string().c_str(), 1 << 20, &database_, &error_), MORRIS_OK);
  }

  morris_position parsed(const std::string& text) {
    morris_position position{};
    EXPECT_EQ(morris_position_parse(game_, text.c_str(), &position, &error_), MORRIS_OK) << error_.message;
    return position;
  }

  std::string text_of(const morris_position& position) {
    std::array<char, MORRIS_POSITION_TEXT_SIZE> text{};
    EXPECT_EQ(morris_position_text(game_, &position, text.data(), text.size(), &error_), MORRIS_OK);
    return text.data();
  }

  std::string text_of(morris_move move) {
    std::array<char, MORRIS_MOVE_TEXT_SIZE> text{};
    EXPECT_EQ(morris_move_text(game_, move, text.data(), text.size(), &error_), MORRIS_OK);
    return text.data();
  }

  void expect_error(morris_status status, morris_status wanted, const std::string& cause) const {
    EXPECT_EQ(status, wanted);
    EXPECT_EQ(error_.code, wanted);
    EXPECT_THAT(error_.message, HasSubstr(cause));
  }

  morris_game* game_ = nullptr;
  morris_database* database_ = nullptr;
  morris_error error_{};
};

TEST_F(CLibrary, OpensABundleAndItsGameByURL) {
  const Scratch scratch;
  const Database achi = opened("achi");
  pack(achi, Database(achi.game(), scratch.path() / "a.morris"));
  WebHost host(scratch.path());
  const std::string url = host.url("a.morris");
  expect_error(morris_game_of_tables(scratch.path().string().c_str(), &game_, &error_), MORRIS_ERROR_INPUT,
               "one game");
  ASSERT_EQ(morris_game_of_tables(url.c_str(), &game_, &error_), MORRIS_OK);
  ASSERT_EQ(morris_database_open(game_, url.c_str(), 0, &database_, &error_), MORRIS_OK);
  const morris_position start = parsed("start");
  morris_value value{};
  host.behave({.status = 500});
  expect_error(morris_probe(database_, &start, &value, &error_), MORRIS_ERROR_SYSTEM, "status 500");
  host.behave({});
  ASSERT_EQ(morris_probe(database_, &start, &value, &error_), MORRIS_OK);
  EXPECT_EQ(value.plies, 11);
}

TEST_F(CLibrary, PlaysAsTheLibraryDoesWithTwoCapturesAndAClock) {
  const std::string json = small_game_json(R"("pieces": 5, "flying": 3, "double-mill": "takes-two")");
  ASSERT_EQ(morris_game_from_json(json.c_str(), 6, &game_, &error_), MORRIS_OK) << error_.message;
  const Game game = Game::from_json(json).with_move_limit(6);
  std::mt19937 random(1);
  Position position = game.start();
  morris_position mirror = parsed("start");
  int double_captures = 0;
  for (int ply = 0; ply < 3000; ++ply) {
    const std::vector<Move> moves = game.moves(position);
    std::array<morris_move, 256> listed{};
    std::size_t count = 0;
    ASSERT_EQ(morris_legal_moves(game_, &mirror, listed.data(), listed.size(), &count, &error_), MORRIS_OK);
    ASSERT_EQ(count, moves.size());
    if (moves.empty()) {
      mirror = parsed(to_text(game, position = game.start(position.turn())));
      continue;
    }
    const std::size_t chosen = random() % count;
    double_captures += listed[chosen].second_take != MORRIS_NO_POINT ? 1 : 0;
    ASSERT_EQ(text_of(listed[chosen]), to_text(game, moves[chosen]));
    ASSERT_EQ(morris_play(game_, &mirror, listed[chosen], &error_), MORRIS_OK);
    position = game.play(position, moves[chosen]);
    ASSERT_EQ(text_of(mirror), to_text(game, position));
    std::uint64_t key = 0;
    ASSERT_EQ(morris_position_key(game_, &mirror, &key, nullptr), MORRIS_OK);
    ASSERT_EQ(key, canonical_key(game, position));
  }
  EXPECT_GT(double_captures, 0);
}

TEST_F(CLibrary, QueriesWithRanksAndProbesAPendingCapture) {
  const std::filesystem::path folder = ranked_database("five-mens-morris", 4);
  open("five-mens-morris", folder);
  const Database database(Game::built_in("five-mens-morris"), folder);
  const std::string text = "black=a1,c1,e3,b4 white=a5,c5,b2,d3 turn=black";
  const Answer wanted = database.query(parse_position(database.game(), text), Detail::full);
  morris_position position = parsed(text);
  std::size_t count = 0;
  expect_error(morris_query(database_, &position, nullptr, 0, &count, &error_), MORRIS_ERROR_CAPACITY,
               "capacity");
  std::vector<morris_scored_move> moves(count);
  ASSERT_EQ(morris_query(database_, &position, moves.data(), count, &count, &error_), MORRIS_OK);
  EXPECT_STREQ(error_.message, "");
  ASSERT_EQ(count, wanted.moves.size());
  for (std::size_t i = 0; i < count; ++i) {
    EXPECT_EQ(text_of(moves[i].move), to_text(database.game(), wanted.moves[i].move));
    EXPECT_EQ(moves[i].value.plies, wanted.moves[i].value.plies.value_or(-1));
    EXPECT_EQ(moves[i].has_rank != 0, wanted.moves[i].value.rank.has_value());
    EXPECT_EQ(moves[i].rank, wanted.moves[i].value.rank.value_or(Rank{}).number);
  }

  morris_move mill{};
  ASSERT_EQ(morris_move_parse(game_, "E3-e1", &mill, &error_), MORRIS_OK);
  ASSERT_EQ(morris_play(game_, &position, mill, &error_), MORRIS_OK);
  EXPECT_EQ(position.captures_pending, 1);
  morris_value value{};
  ASSERT_EQ(morris_probe_many(database_, &position, 1, 0, &value, &error_), MORRIS_OK);
  EXPECT_EQ(value.plies,
            database.probe(parse_position(database.game(), text_of(position))).plies.value_or(-1));
}

TEST_F(CLibrary, ChoosesALegalMoveAtEachLevelAndTheWinAtPerfect) {
  open("nine-holes", solved_database("nine-holes"));
  const morris_position start = parsed("start");
  std::vector<morris_move> history;
  morris_position position = start;
  for (const char* text : {"a1", "a2", "b1", "b2"}) {
    ASSERT_EQ(morris_move_parse(game_, text, &history.emplace_back(), &error_), MORRIS_OK);
    ASSERT_EQ(morris_play(game_, &position, history.back(), &error_), MORRIS_OK);
  }
  morris_move move{};
  for (const int level : {MORRIS_EASY, MORRIS_MEDIUM, MORRIS_HARD, MORRIS_PERFECT}) {
    ASSERT_EQ(morris_choose_move(database_, &start, history.data(), 4, level, 7, &move, &error_), MORRIS_OK);
    morris_position next = position;
    EXPECT_EQ(morris_play(game_, &next, move, &error_), MORRIS_OK);
  }
  EXPECT_EQ(text_of(move), "c1");
  EXPECT_EQ(morris_check_perfect_play(database_, &start, &error_), MORRIS_OK);
  history[2] = history[0];
  expect_error(morris_choose_move(database_, &start, history.data(), 4, MORRIS_EASY, 7, &move, &error_),
               MORRIS_ERROR_INPUT, "history[2]: a1 is occupied");
  expect_error(morris_choose_move(database_, &start, nullptr, 0, 4, 7, &move, &error_), MORRIS_ERROR_INPUT,
               "level");
}

TEST_F(CLibrary, NamesTheCauseOfEachError) {
  const Scratch scratch;
  expect_error(morris_game_open("chess", 0, &game_, &error_), MORRIS_ERROR_INPUT, "no game 'chess'");
  expect_error(morris_game_open(nullptr, 0, &game_, &error_), MORRIS_ERROR_INPUT, "`name` is NULL");
  EXPECT_EQ(morris_game_open("achi", -1, &game_, nullptr), MORRIS_ERROR_INPUT);
  open("nine-holes", scratch.path() / "db");
  EXPECT_STREQ(morris_game_name(game_), "nine-holes");
  EXPECT_EQ(morris_point_name(game_, morris_point_count(game_)), nullptr);

  std::array<morris_position, 2> positions = {parsed("start"), parsed("start")};
  std::array<morris_value, 2> values{};
  expect_error(morris_probe(database_, positions.data(), values.data(), &error_), MORRIS_ERROR_MISSING,
               "not there");
  expect_error(morris_probe(database_, nullptr, values.data(), &error_), MORRIS_ERROR_INPUT,
               "`position` is NULL");
  std::array<char, 8> text{};
  expect_error(morris_position_text(game_, positions.data(), text.data(), text.size(), &error_),
               MORRIS_ERROR_CAPACITY, "has 8");
  expect_error(morris_play(game_, positions.data(), {255, 0, 33, 255}, &error_), MORRIS_ERROR_INPUT,
               "point number 33");
  positions[1].turn = 2;
  expect_error(morris_probe_many(database_, positions.data(), 2, 0, values.data(), &error_),
               MORRIS_ERROR_INPUT, "row 1: the turn");

  copy_database(solved_database("nine-holes"), scratch.path() / "db");
  std::filesystem::resize_file(scratch.path() / "db/nine-holes/3-3-0-0.wins", 300);
  positions[0] = parsed("black=a1,b1,c2 white=a2,b2,c3 turn=black");
  expect_error(morris_probe(database_, positions.data(), values.data(), &error_), MORRIS_ERROR_DAMAGED,
               "3-3-0-0.wins");
}

TEST_F(CLibrary, CutsALongMessageBetweenCharacters) {
  for (std::string name : {"", "x"}) {
    for (int i = 0; i < 600; ++i) name += "é";
    EXPECT_EQ(morris_game_open(name.c_str(), 0, &game_, &error_), MORRIS_ERROR_INPUT);
    EXPECT_THAT(error_.message, testing::EndsWith("é"));
  }
}

using ConcurrentC = CLibrary;

TEST_F(ConcurrentC, ThreadsShareHandlesAndAgreeWithTheReference) {
  const ReferenceDatabase made("nine-holes");
  open("nine-holes", made.folder().path());
  const auto wanted = values_in(made.open(), made.folder().game().subspaces());
  std::vector<morris_position> positions;
  positions.reserve(wanted.size());
  for (const auto& [position, value] : wanted)
    positions.push_back(parsed(to_text(made.folder().game(), position)));
  morris_game_close(std::exchange(game_, nullptr));

  const auto check = [&] {
    std::vector<morris_value> values(positions.size());
    ASSERT_EQ(morris_probe_many(database_, positions.data(), positions.size(), 1, values.data(), nullptr),
              MORRIS_OK);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      morris_value alone{};
      ASSERT_EQ(morris_probe(database_, &positions[i], &alone, nullptr), MORRIS_OK);
      for (const morris_value& value : {alone, values[i]}) {
        EXPECT_EQ(value.outcome, static_cast<int>(wanted[i].second.outcome) - 1);
        EXPECT_EQ(value.plies, wanted[i].second.plies.value_or(-1));
      }
    }
  };
  const std::array threads = {std::jthread(check), std::jthread(check), std::jthread(check)};
}

}  // namespace
}  // namespace morris::test
