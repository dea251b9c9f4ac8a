#include <gmock/gmock.h>

#include <sstream>

#include "morris/database.hpp"
#include "solver/game/definition.hpp"
#include "solver/index/subsets.hpp"
#include "tests/support/program.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {
namespace {

using testing::HasSubstr;

// The expected figures are published in eigenraum/solving-nine-mens-morris.
TEST(Stats, EqualsThePublishedCounts) {
  EXPECT_EQ(run_morris({"stats", "--format", "csv", "--db", solved_database("nine-mens-morris", 4)}).out,
            "mover,other,mover_hand,other_hand,positions,wins,losses,draws,longest_win,longest_loss\n"
            "3,3,0,0,169626,140621,28736,269,25,26\n"
            "3,4,0,0,760398,102281,0,658117,33,\n"
            "4,3,0,0,760398,75397,3095,681906,1,32\n"
            "4,4,0,0,3225597,159,29,3225409,9,8\n");
}

TEST(SlowProof, ProvesWhatTheSolverWrites) {
  for (const char* game : {"nine-holes", "achi", "five-mens-morris"}) {
    EXPECT_THAT(run_morris({"verify", "--full", "--game", game, "--db", solved_database(game)}).out,
                HasSubstr("PROVED"));
  }
  for (const char* game : {"nine-mens-morris", "morabaraba"}) {
    EXPECT_THAT(
        run_morris({"verify", "--full", "--up-to", "4", "--game", game, "--db", solved_database(game, 4)})
            .out,
        HasSubstr("PROVED"));
  }
}

/// Writes the 3-3 endgame in Malom's format, from our own values.
class Compare : public testing::Test {
 protected:
  static constexpr int base = 5;
  static constexpr int win_key = 299;

  static void append(std::string& bytes, int number, int width) {
    for (int i = 0; i < width; ++i) bytes += static_cast<char>(number >> 8 * i);
  }

  /// Malom's points go round each ring from its left side, the outer ring first.
  static bool is_least_of_its_images(Bitboard set) {
    for (int symmetry = 0; symmetry < 16; ++symmetry) {
      Bitboard image = 0;
      for (const Point point : Points(set)) {
        const int ring = (symmetry & 8) != 0 ? 2 - point / 8 : point / 8;
        const int place = (symmetry & 4) != 0 ? 8 - point % 8 : point % 8;
        image |= bit(8 * ring + (place + 2 * symmetry) % 8);
      }
      if (image < set) return false;
    }
    return true;
  }

  static std::string table(int draw_key = 0) {
    const std::string names = "a4a7d7g7g4g1d1a1b4b6d6f6f4f2d2b2c4c5d5e5e4e3d3c3";
    const Database database(Game::built_in("nine-mens-morris"), solved_database("nine-mens-morris", 3));
    Permutation ours{};
    for (std::size_t i = 0; i < ours.size(); ++i)
      ours[i] = database.game().find_point(names.substr(2 * i, 2)).value();
    std::string bytes;
    for (const int field : {2, 3, 12}) append(bytes, field, 4);
    bytes.resize(64);
    for_each_subset(24, 3, [&](Bitboard mover) {
      if (!is_least_of_its_images(mover)) return;
      for_each_subset(21, 3, [&](Bitboard slots) {
        const Sides sides{permute(ours, mover), permute(ours, deposit_bits(slots, ~mover))};
        const Value value = database.probe(database.game().position(sides));
        const int key = value.outcome == Outcome::draw
                            ? draw_key
                            : (value.outcome == Outcome::win ? win_key : -win_key) - base;
        append(bytes, (key & 0xFFF) | value.plies.value_or(7) << 12, 3);
      });
    });
    append(bytes, 0, 4);
    return bytes;
  }

  [[nodiscard]] Result run(const std::string& bytes, const std::string& name = "std_3_3_0_0.sec2") const {
    write_file(malom_.path() / "std.secval",
               "virt_loss_val: -299\nvirt_win_val: 299\n2\n3 3 0 0  5\n4 4 0 0  0\n");
    write_file(malom_.path() / name, bytes);
    return run_morris({"compare", "--malom", malom_.path(), "--db", solved_database("nine-mens-morris", 3)});
  }

  Scratch malom_;
};

TEST_F(Compare, FindsADifferenceOfValueOrDepthAndNoOther) {
  const std::string good = table();
  const Result same = run(good);
  EXPECT_EQ(same.status, 0) << same.err;
  EXPECT_THAT(same.out, HasSubstr("210,140 values"));
  for (const std::size_t byte : {64, 66}) {
    std::string bad = good;
    bad[byte] ^= 1;
    const Result different = run(bad);
    EXPECT_EQ(different.status, 1);
    EXPECT_THAT(different.out, HasSubstr("1 DIFFERENT"));
  }
  const Result truncated = run(good.substr(0, 1000));
  EXPECT_EQ(truncated.status, 2);
  EXPECT_THAT(truncated.err, HasSubstr("std_3_3_0_0.sec2"));
}

// Each draw of three against three is level, so any other key is a difference.
TEST_F(Compare, FindsADifferenceOfRank) {
  std::string bases = "virt_loss_val: -299\nvirt_win_val: 299\n22\n3 3 0 0 5\n";
  std::istringstream endings(
      read_file(std::filesystem::path(MORRIS_SOURCE_DIR) / "data/endings/nine-mens-morris.txt"));
  int key = 10;
  for (std::string line; std::getline(endings, line);) {
    if (!line.starts_with('#')) bases += line + " 0 0 " + std::to_string(key++) + '\n';
  }
  write_file(malom_.path() / "std.secval", bases);
  const auto compared = [&](int draw_key) {
    write_file(malom_.path() / "std_3_3_0_0.sec2", table(draw_key - base));
    return run_morris({"compare", "--malom", malom_.path(), "--db", ranked_database("nine-mens-morris", 3)});
  };
  EXPECT_THAT(compared(0).out, HasSubstr(" ranks, no difference"));
  EXPECT_THAT(compared(-11).out, HasSubstr("ours: draw of rank 0; Malom's: draw of rank -2"));
  EXPECT_THAT(compared(3).err, HasSubstr("that of no ending"));
}

TEST_F(Compare, LooksOneFolderDown) {
  std::filesystem::create_directories(malom_.path() / "one");
  write_file(malom_.path() / "one/std.secval", "virt_loss_val: -299\nvirt_win_val: 299\n1\n3 3 0 0  5\n");
  EXPECT_THAT(run("", "one/std_3_3_0_0.sec").err, HasSubstr("Only .sec2 files are read"));
  EXPECT_THAT(run(table(), "one/std_3_3_0_0.sec2").out, HasSubstr("210,140 values"));
  std::filesystem::create_directories(malom_.path() / "two");
  EXPECT_THAT(run("", "two/std_4_4_0_0.sec2").err, HasSubstr("choose one of one, two"));
}

TEST_F(Compare, FailsWhenNothingCanBeCompared) {
  for (const char* name : {"other.txt", "std_4_4_0_0.sec2"}) {
    const Result result = run("", name);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("Nothing could be compared"));
  }
}

}  // namespace
}  // namespace morris::test
