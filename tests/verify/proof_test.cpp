#include "db/verify/proof.hpp"

#include <gmock/gmock.h>

#include <random>

#include "db/verify/verify.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"
#include "tests/support/forge.hpp"

namespace morris::test {
namespace {

class EachRuleSet : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(
    Proof, EachRuleSet,
    testing::Values("nine-holes", "nine-holes-free", "three-mens-morris", "achi",
                    small_game_json(R"("pieces": 4, "flying": 3)"),
                    small_game_json(R"("pieces": 4, "flying": 3, "move-with-hand": true)"),
                    small_game_json(R"("pieces": 4, "all-in-mills": "take-none", "blocked": "draws")"),
                    small_game_json(R"("pieces": 5, "full-board": "draws")"),
                    small_game_json(R"("pieces": 5)")));

TEST_P(EachRuleSet, ProvesTheReferenceSolversTables) {
  const Forge forge(GetParam());
  const VerifyReport report = verify(forge.folder(), {.full = true});
  std::uint64_t entries = 0;
  for (const Subspace& subspace : all_subspaces(forge.folder().definition())) {
    for (const Marks marks : {Marks::wins, Marks::losses})
      entries += shape_of(forge.folder().index(), {subspace, marks}).entries();
  }
  EXPECT_EQ(report.verdict, Verdict::proved);
  EXPECT_EQ(report.entries_checked, entries);
}

// With random depths a wrong child would show, where in true tables it often has the same value as the right
// one.
TEST_P(EachRuleSet, RowsAndSingleEntriesFindTheSameFaults) {
  Forge forge(GetParam());
  const Definition& game = forge.folder().definition();
  const Index& index = forge.folder().index();
  std::mt19937 random(5);
  std::vector<TableId> tables;
  for (const Subspace& subspace : all_subspaces(game)) {
    for (const TableId table : {TableId{subspace, Marks::wins}, TableId{subspace, Marks::losses}}) {
      tables.push_back(table);
      const std::uint32_t columns = shape_of(index, table).columns;
      std::vector<int>& depths = forge.depths(table);
      for (std::size_t i = 0; i < depths.size(); ++i) {
        const Bitboard winner = index.rows(table.winner_pieces())[i / columns];
        const Sides sides = table.sides(winner, index.loser_at(winner, table.loser_pieces(), i % columns));
        if (is_impossible(game, sides) || ending_of(game, sides)) continue;
        depths[i] = random() % 4 == 0 ? -1 : static_cast<int>(1 + random() % 4);
      }
      forge.write(table);
    }
  }
  const Holdings holdings(forge.folder(), {});
  EntryCheck single(forge.folder());
  Proof narrow(forge.folder(), holdings);
  Proof wide(forge.folder(), holdings);
  wide.widen_cells();
  for (const TableId& table : tables) {
    const TableShape shape = shape_of(index, table);
    Differences expected;
    for (std::uint32_t i = 0; i < shape.entries(); ++i) {
      const Entry entry{i / shape.columns, i % shape.columns};
      if (single.check(table, entry) && expected.count++ == 0) expected.first = entry;
    }
    for (Proof* proof : {&narrow, &wide}) {
      const Differences found = proof->prove(table, true, [](std::uint64_t) {});
      ASSERT_EQ(found.count, expected.count) << file_name({table});
      ASSERT_EQ(found.first, expected.first) << file_name({table});
    }
  }
}

TEST_P(EachRuleSet, DerivesTablesThatWereLeftOut) {
  for (const bool depths : {true, false}) {
    const Forge forge(GetParam(), depths);
    for (const Subspace& subspace : all_subspaces(forge.folder().definition())) {
      forge.write({subspace, Marks::wins}, Storage::left_out);
    }
    EXPECT_EQ(verify(forge.folder(), {.full = true}).verdict, depths ? Verdict::proved : Verdict::partial);
    EXPECT_EQ(verify(forge.folder(), {.sample = 10}).verdict, Verdict::passed);
  }
}

TEST(Proof, RefusesTablesThatDeferToEachOther) {
  const Forge forge("nine-holes");
  for (const Marks marks : {Marks::wins, Marks::losses})
    forge.write({{3, 3, 0, 0}, marks}, Storage::left_out);
  EXPECT_THROW(verify(forge.folder(), {.full = true}), DamagedTable);
}

class Resuming : public testing::Test {
 protected:
  struct Interrupt {};

  /// Stops when the proof comes to the start, which is last.
  void interrupt() {
    VerifyOptions options = options_;
    options.progress = [](double, std::string_view activity) {
      if (activity.starts_with("proving 0-0-")) throw Interrupt();
    };
    EXPECT_THROW(verify(forge_.folder(), options), Interrupt);
  }

  Forge forge_{small_game_json(R"("pieces": 3)")};
  Scratch records_;
  VerifyOptions options_{.full = true, .records = records_.path()};
};

TEST_F(Resuming, SkipsWhatWasProvedAndThenForgetsIt) {
  const auto written = std::filesystem::last_write_time(forge_.folder().path());
  interrupt();
  const VerifyReport resumed = verify(forge_.folder(), options_);
  EXPECT_EQ(resumed.verdict, Verdict::proved);
  EXPECT_EQ(resumed.entries_resumed, resumed.entries_checked - 2);
  EXPECT_EQ(verify(forge_.folder(), options_).entries_resumed, 0);
  EXPECT_EQ(std::filesystem::last_write_time(forge_.folder().path()), written);
}

TEST_F(Resuming, TrustsNoRecordOfOtherContents) {
  interrupt();
  const TableId table{{3, 3, 0, 0}, Marks::wins};
  for (int& depth : forge_.depths(table)) depth += depth > 0 ? 1 : 0;
  forge_.write(table);
  EXPECT_THAT(verify(forge_.folder(), options_).faults,
              testing::Contains(testing::Field(&Fault::file, FileId{table, Content::depths})));
}

TEST_F(Resuming, StartsAgainWhenAskedOrInAnotherVersion) {
  interrupt();
  VerifyOptions fresh = options_;
  fresh.fresh = true;
  EXPECT_EQ(verify(forge_.folder(), fresh).entries_resumed, 0);
  interrupt();
  options_.version = "next";
  EXPECT_EQ(verify(forge_.folder(), options_).entries_resumed, 0);
}

TEST_F(Resuming, ProvesWithoutAPlaceForTheRecord) {
  options_.records /= "file";
  write_file(options_.records, "");
  std::string notes;
  options_.note = [&](const std::string& note) { notes += note; };
  EXPECT_EQ(verify(forge_.folder(), options_).verdict, Verdict::proved);
  EXPECT_THAT(notes, testing::HasSubstr("will start again"));
}

}  // namespace
}  // namespace morris::test
