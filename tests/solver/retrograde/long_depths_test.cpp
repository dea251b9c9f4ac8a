// No small game has depths beyond a byte, so these tests start from tables whose depths have been raised.
#include <gmock/gmock.h>

#include "db/generate/solve.hpp"
#include "db/generate/table_writer.hpp"
#include "solver/game/moves.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

void set_depths(const Folder& folder, const TableId& table, int moves) {
  const auto values = folder.open({table, Content::values});
  const auto depths = folder.open({table, Content::metric});
  TableWriter writer(folder, table, 2, {.blocking = values->header().blocking});
  for (std::uint32_t batch = 0; batch < writer.blocking().batches(); ++batch) {
    Rows rows;
    read_batch(*values, depths.get(), batch, rows);
    const std::vector<std::uint16_t> raised(rows.metric.size(), moves);
    writer.write(batch, rows.bits, bytes_of<std::uint16_t>(raised));
  }
  writer.commit();
}

// Clang builds the tests with sanitizers, whose own memory can bring a solve to its limit first.
#ifdef __clang__
constexpr const char* lack_of_memory = "not enough memory";
#else
constexpr const char* lack_of_memory = "wins of over 254 moves need";
#endif

class LongDepths : public testing::TestWithParam<int> {};

TEST_P(LongDepths, AreNeverWrapped) {
  // On this board, four against three can take four moves to reach three against three.
  const Game game = Game::from_json(R"({"name": "long", "pieces": 4,
    "points": ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3", "d1", "d3"],
    "lines": [["a1", "b1", "c1"], ["a2", "b2", "c2"], ["a3", "b3", "c3"], ["a1", "a2", "a3"], ["b1", "b2", "b3"],
              ["c3", "d3"], ["d1", "c2", "d3"]]})");
  const Scratch scratch;
  const Folder folder(game, scratch.path());
  const Subspace seed{3, 3, 0, 0};
  solve(folder, covering(game, {seed}, Depths::all));
  // Only the wins are raised: the sweep of four against three finds the losses afresh, and would contradict
  // raised ones.
  set_depths(folder, {seed, TableKind::wins}, GetParam());
  // The memory that is enough for depths of one byte is not enough for these.
  const std::uint64_t narrow = solve(folder, {.up_to = 4, .dry_run = true}, {.threads = 1}).memory;
  EXPECT_THAT([&] { solve(folder, {.up_to = 4, .memory = narrow}, {.threads = 1}); },
              testing::ThrowsMessage<SystemError>(testing::HasSubstr(lack_of_memory)));
  solve(folder);

  const Database database(game, scratch.path());
  std::vector<Subspace> others = game.subspaces();
  std::erase(others, seed);
  int longest = 0;
  for (const auto& [position, value] : values_in(database, others)) {
    const Answer answer = database.query(position);
    const Value derived = answer.moves.empty() ? Value{Outcome::loss, 0} : answer.moves.front().value;
    ASSERT_EQ(value, derived);
    if (position.subspace() == Subspace{4, 3, 0, 0}) longest = std::max(longest, value.plies.value_or(0));
  }
  EXPECT_GT(longest, 2 * 256) << "among the wins of the first sweep that reads the raised table";
}

// A byte runs out in the middle of a sweep, at its start, or in the inputs already.
INSTANTIATE_TEST_SUITE_P(Solver, LongDepths, testing::Values(253, 254, 1000));

}  // namespace
}  // namespace morris::test
