#include <gmock/gmock.h>

#include <random>

#include "db/generate/table_writer.hpp"
#include "db/verify/entry_check.hpp"
#include "db/verify/proof.hpp"
#include "morris/verify.hpp"
#include "solver/game/moves.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace morris::test {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;

/// A table of draws as a cell for each entry, or -1, to alter under valid checksums and hashes.
struct Cells {
  Cells(const Folder& its_folder, const Subspace& subspace) : folder(its_folder), table(draws_of(subspace)) {
    const auto draws = folder.open({table});
    const auto ranks = folder.open({table, Content::metric});
    blocking = draws->header().blocking;
    endgames = ranks->sections().endgames;
    Rows rows;
    read_rows(*draws, ranks.get(), 0, blocking.shape.rows, rows);
    for (std::size_t i = 0, marks = 0; i < blocking.shape.entries(); ++i) {
      const auto [row, column] = entry(i);
      const bool marked = (rows.bits[row * blocking.shape.row_words() + column / 64] >> column % 64 & 1) != 0;
      cells.push_back(marked ? metric_at(rows.metric.data(), marks++, rank_bytes(subspace)) : -1);
    }
  }

  [[nodiscard]] Entry entry(std::size_t i) const {
    return {static_cast<std::uint32_t>(i / blocking.shape.columns),
            static_cast<std::uint32_t>(i % blocking.shape.columns)};
  }

  [[nodiscard]] Position position(std::size_t i) const {
    const Bitboard winner = folder.index().rows(table.winner_pieces())[entry(i).row];
    return folder.game().position(
        table.sides(winner, folder.index().loser_at(winner, table.loser_pieces(), entry(i).column)));
  }

  void write() const {
    const TableShape& shape = blocking.shape;
    Rows rows{std::vector<std::uint64_t>(std::size_t{shape.rows} * shape.row_words())};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i] < 0) continue;
      rows.bits[entry(i).row * shape.row_words() + entry(i).column / 64] |= std::uint64_t{1}
                                                                            << entry(i).column % 64;
      for (int byte = 0; byte < rank_bytes(table.subspace); ++byte)
        rows.metric.push_back(static_cast<std::uint8_t>(cells[i] >> 8 * byte));
    }
    const Blocking whole{shape, std::bit_ceil(shape.rows), max_block_words};
    TableWriter writer(folder, table, rank_bytes(table.subspace), {.blocking = whole, .endgames = endgames});
    writer.write(0, rows.bits, rows.metric);
    writer.commit();
  }

  const Folder& folder;
  TableId table;
  Blocking blocking;
  EndgameOrder endgames;
  std::vector<int> cells;
};

class RankProof : public testing::Test {
 protected:
  RankProof() { solve(database_, {.ranks = true}); }

  /// Alters the first cell that `is_wanted`, and expects the proof to name the file and a repair to mend it.
  void expect_caught(const Subspace& subspace, Content content, const std::function<bool(int)>& is_wanted,
                     const std::function<int(int)>& altered) {
    const auto sound = hashes_in(folder_);
    Cells table(folder_, subspace);
    const auto cell = std::ranges::find_if(table.cells, is_wanted);
    ASSERT_NE(cell, table.cells.end());
    *cell = altered(*cell);
    table.write();
    const VerifyReport report = verify(database_, {.full = true});
    EXPECT_EQ(report.verdict, Verdict::failed);
    EXPECT_THAT(report.problems, Contains(Field(&Problem::file, folder_.path_of({table.table, content}))));
    solve(database_, report.remedy.value_or(Remedy{}).options);
    EXPECT_EQ(hashes_in(folder_), sound);
  }

  Scratch scratch_;
  Database database_{ladder_game(), scratch_.path()};
  Folder folder_{database_.game(), scratch_.path()};
};

TEST_F(RankProof, CatchesAWrongRankDistanceOrDraw) {
  const auto is_level = [](int cell) { return cell == rank_byte(0); };
  expect_caught({2, 2, 3, 3}, Content::metric, is_level, [](int cell) { return cell + 1; });
  expect_caught({4, 4, 0, 0}, Content::metric, is_level, [](int cell) { return cell - 1; });
  expect_caught(
      {5, 4, 0, 0}, Content::metric, [](int cell) { return cell > 0xFF; },
      [](int cell) { return cell + 0x100; });
  expect_caught({4, 4, 0, 0}, Content::values, is_level, [](int) { return -1; });
  expect_caught(
      {3, 3, 2, 2}, Content::values, [](int cell) { return cell < 0; }, [](int) { return rank_byte(0); });
  expect_caught({2, 2, 3, 3}, Content::metric, is_level, [](int) { return rank_byte(9); });
}

// Entries that concede a rank in a circle follow from their moves, since they lead only to each other.
TEST_F(RankProof, CatchesPositionsThatConcedeInACircle) {
  const Subspace subspace{5, 5, 0, 0};
  const Cells sound(folder_, subspace);
  Cells table = sound;
  std::ranges::replace(table.cells, rank_byte(0), rank_byte(-1));
  for (std::vector<int> before; std::exchange(before, table.cells) != table.cells;) {
    table.write();
    EntryCheck single(folder_);
    for (std::size_t i = 0; i < table.cells.size(); ++i) {
      if (single.check(table.table, table.entry(i))) table.cells[i] = sound.cells[i];
    }
  }
  ASSERT_NE(table.cells, sound.cells);
  EXPECT_THAT(verify(database_, {.full = true}).problems,
              Contains(Field(&Problem::detail, HasSubstr("contradict"))));
}

// The proof by rows and the check of single entries may read different entries of a symmetric position, and
// so disagree on which other entries are wrong.
TEST_F(RankProof, CatchesAnEntryThatDiffersFromItsTwin) {
  const Cells sound(folder_, {3, 3, 0, 0});
  for (std::size_t i = sound.cells.size(), tried = 0; i-- > 0 && tried < 12;) {
    if (sound.cells[i] < 0) continue;
    if (folder_.index().stabiliser(sound.position(i).sides().other) == identity_alone) continue;
    Cells table = sound;
    table.cells[i] = rank_byte(1);
    table.write();
    EXPECT_EQ(verify(database_, {.full = true, .up_to = 3}).verdict, Verdict::failed);
    ++tried;
  }
}

TEST_F(RankProof, CatchesAnotherOrderOfEndgames) {
  Cells table(folder_, {2, 2, 3, 3});
  std::vector<PieceCounts> order = table.endgames.ascending();
  std::swap(order.front(), order.back());
  table.endgames = EndgameOrder(order);
  table.write();
  EXPECT_THAT(verify(database_).problems, Contains(Field(&Problem::detail, HasSubstr("order of endings"))));
}

// With random ranks a wrong child would show, where in true tables it often has the rank of the right one.
TEST_F(RankProof, RowsAndSingleEntriesFindTheSameFaults) {
  const std::vector<Subspace> subspaces = reachable_subspaces(folder_.definition(), {{4, 3, 1, 1}});
  for (const Subspace& subspace : subspaces) {
    Cells table(folder_, subspace);
    for (std::size_t i = 0; i < table.cells.size(); ++i) {
      if (table.cells[i] < 0) continue;
      // The entries of a symmetric position stay equal, since the two checks need not read the same one.
      std::minstd_rand random(canonical_key(database_.game(), table.position(i)) * 0x9E3779B97F4A7C15 >> 32);
      table.cells[i] = rank_byte(static_cast<int>(random() % 5) - 2) | static_cast<int>(random() % 3) << 8;
    }
    table.write();
  }
  const OpenTables open = open_tables(folder_, take_inventory(folder_));
  EntryCheck single(folder_);
  Proof proof(folder_, open);
  std::uint64_t faults = 0;
  for (const Subspace& subspace : subspaces) {
    const Cells table(folder_, subspace);
    Differences expected;
    for (std::size_t i = 0; i < table.cells.size(); ++i) {
      if (single.check(table.table, table.entry(i))) expected.add({1, table.entry(i)});
    }
    const Differences found = proof.prove(table.table, true, [](std::uint64_t) {});
    ASSERT_EQ(found.count, expected.count) << to_text(subspace);
    ASSERT_EQ(found.first, expected.first) << to_text(subspace);
    faults += found.count;
  }
  EXPECT_GT(faults, 100U);
}

}  // namespace
}  // namespace morris::test
