#include "db/certify/holds.hpp"

#include <gtest/gtest.h>

#include "platform/parallel.hpp"
#include "solver/game/moves.hpp"
#include "tests/reference/reference_solver.hpp"
#include "tests/support/games.hpp"

namespace morris::test {
namespace {

/// The plain version: the held positions with the opponent to move, found by striking out one at a time.
std::set<Sides> plain_holds(const Definition& game, const ReferenceSolver& reference, int floor) {
  std::set<Sides> held;
  for (const Sides& sides : reference.positions()) {
    const Outcome outcome = reference.value(sides).outcome;
    const bool keeps_floor = count(sides.other) + sides.other_hand >= floor;
    if (outcome == Outcome::loss || (outcome == Outcome::draw && keeps_floor)) held.insert(sides);
  }
  const auto has_escape = [&](const Sides& sides) {
    bool escapes = false;
    for_each_legal_move(game, sides, 0, [&](Move move) {
      bool answered = escapes;
      for_each_legal_move(game, after(sides, move), 0, [&](Move reply) {
        const Sides next = after(after(sides, move), reply);
        answered = answered || evident_termination(game, next) || held.contains(next);
      });
      escapes = escapes || !answered;
    });
    return escapes;
  };
  while (std::erase_if(held, has_escape) > 0) {
  }
  return held;
}

/// Returns how many drawn positions are held, and how many are not.
std::pair<int, int> expect_plain_holds(const Game& game, int floor) {
  const Definition& definition = game.definition();
  const std::vector<Subspace> subspaces = reachable_subspaces(definition, {game.start().subspace()});
  const ReferenceSolver reference(definition, subspaces);
  const std::set<Sides> held = plain_holds(definition, reference, floor);
  const Index index(definition.board);
  const Job job;
  const JobScope scope(job);
  const Holds holds(definition, index, floor);
  std::map<Subspace, std::vector<std::uint64_t>> tables;
  for (const Subspace& subspace : subspaces) tables[subspace] = holds.read(subspace);
  int differences = 0;
  std::pair<int, int> draws;
  for (const Sides& sides : reference.positions()) {
    const TableId table{subspace_of(sides), TableKind::losses};
    const Entry entry = table.entry(index, sides);
    const std::uint64_t word =
        tables[table.subspace][entry.row * shape_of(index, table).row_words() + entry.column / 64];
    differences += ((word >> entry.column % 64 & 1) != 0) != held.contains(sides) ? 1 : 0;
    if (reference.value(sides).outcome == Outcome::draw)
      ++(held.contains(sides) ? draws.first : draws.second);
  }
  EXPECT_EQ(differences, 0);
  return draws;
}

TEST(Holds, AtTheLowestFloorAreAllThatIsNotLost) {
  const auto [held, not_held] = expect_plain_holds(Game::built_in("nine-holes"), min_pieces);
  EXPECT_GT(held, 0);
  EXPECT_EQ(not_held, 0);
}

TEST(SlowHolds, EqualThePlainVersion) {
  for (const int floor : {3, 4}) {
    const auto [held, not_held] = expect_plain_holds(small_game(), floor);
    EXPECT_GT(held, 0);
    EXPECT_EQ(not_held > 0, floor == 4);
  }
}

}  // namespace
}  // namespace morris::test
