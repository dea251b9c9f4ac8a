// No small game has depths beyond a byte, so these tests start from tables whose depths have been raised.
#include <gtest/gtest.h>

#include "db/generate/solve.hpp"
#include "db/table/table_writer.hpp"
#include "solver/game/moves.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

void raise_depths(const Folder& folder, const TableId& table, int more) {
  const auto values = folder.open({table, Content::values});
  const auto depths = folder.open({table, Content::depths});
  TableWriter writer(folder, table, 2, {.blocking = values->header().blocking});
  for (std::uint32_t batch = 0; batch < writer.blocking().batches(); ++batch) {
    Rows rows;
    read_batch(*values, depths.get(), batch, rows);
    std::vector<std::uint16_t> raised(rows.depths.begin(), rows.depths.end());
    for (std::uint16_t& depth : raised) depth += more;
    writer.write(batch, rows.bits, bytes_of<std::uint16_t>(raised));
  }
  writer.commit();
}

class LongDepths : public testing::TestWithParam<int> {};

TEST_P(LongDepths, AreNeverWrapped) {
  const Game game = small_game(R"("pieces": 4)");
  const Scratch scratch;
  const Folder folder(game, scratch.path());
  const Subspace seed{3, 3, 0, 0};
  solve(folder, files_of(game.definition(), {seed}, Depths::all));
  raise_depths(folder, {seed, Marks::wins}, GetParam());
  raise_depths(folder, {seed, Marks::losses}, GetParam());
  solve(folder, whole_game(game));

  const Database database(game, scratch.path());
  std::vector<Subspace> others = game.subspaces();
  std::erase(others, seed);
  int longest = 0;
  for (const auto& [position, value] : values_in(database, others)) {
    const Answer answer = database.query(position);
    const Value derived = answer.moves.empty() ? Value{Outcome::loss, 0} : answer.moves.front().value;
    ASSERT_EQ(value, derived);
    longest = std::max(longest, value.plies.value_or(0));
  }
  EXPECT_GT(longest, 2 * 256);
}

// The limit is passed in the middle of a sweep, or in the inputs already.
INSTANTIATE_TEST_SUITE_P(Solver, LongDepths, testing::Values(244, 249, 1000));

}  // namespace
}  // namespace morris::test
