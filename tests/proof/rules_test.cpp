// A checker's rules are those of the right game.
#include <gmock/gmock.h>

#include "db/certify/ledger.hpp"
#include "tests/proof/checker.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace morris::test {
namespace {

/// Calls `visit(number, next)` for each position that the checker reaches by a move from one of the
/// `positions`.
void for_each_checker_move(const Game& game, const std::vector<Sides>& positions,
                           const std::function<void(std::size_t, const Sides&)>& visit) {
  std::vector<std::string> command = {moves_program(), game.name()};
  for (const Point point : Points(game.definition().board.all())) command.push_back(game.point_name(point));
  std::string input;
  for (const Sides& sides : positions) {
    const std::uint64_t hands = sides.mover_hand << 4 | sides.other_hand;
    input += std::to_string(std::uint64_t{sides.other} << 32 | hands << 24 | sides.mover) + '\n';
  }
  Result result = Process(command, input).wait();
  ASSERT_EQ(result.status, 0) << result.err;
  std::size_t number = 0;
  for (char* text = result.out.data(); *text != '\0'; ++text, ++number) {
    while (*text == ' ') {
      const std::uint64_t key = std::strtoull(text, &text, 10);
      visit(number, {static_cast<Bitboard>(key & 0xFFFFFF), static_cast<Bitboard>(key >> 32),
                     static_cast<int>(key >> 28 & 15), static_cast<int>(key >> 24 & 15)});
    }
  }
  ASSERT_EQ(number, positions.size());
}

/// Any numbers of pieces, whether or not play can bring them about. Half of the positions have empty hands.
Sides random_sides(const Definition& game, std::mt19937& random) {
  const bool placing = random() % 2 == 0;
  const auto side = [&](int least, Bitboard taken) {
    const int total = least + static_cast<int>(random() % (game.rules.pieces + 1 - least));
    const int hand = placing ? static_cast<int>(random() % (total + 1)) : 0;
    Bitboard pieces = 0;
    while (count(pieces) < total - hand)
      pieces |= bit(static_cast<int>(random() % game.board.size())) & ~taken;
    return std::pair(pieces, hand);
  };
  const auto [mover, mover_hand] = side(min_pieces - 1, 0);
  const auto [other, other_hand] = side(min_pieces, mover);
  return {mover, other, mover_hand, other_hand};
}

class CheckerMoves : public testing::TestWithParam<const char*> {};

TEST_P(CheckerMoves, EqualOursOnRandomPositions) {
  const Game game = Game::built_in(GetParam());
  std::mt19937 random(1);
  std::vector<Sides> positions(10'000 * seed_count(1));
  for (Sides& sides : positions) sides = random_sides(game.definition(), random);
  std::vector<std::vector<Sides>> theirs(positions.size());
  for_each_checker_move(game, positions,
                        [&](std::size_t i, const Sides& next) { theirs.at(i).push_back(next); });
  for (std::size_t i = 0; i < positions.size(); ++i) {
    std::vector<Sides> ours;
    for_each_legal_move(game.definition(), positions[i], 0,
                        [&](Move move) { ours.push_back(after(positions[i], move)); });
    std::ranges::sort(ours);
    std::ranges::sort(theirs[i]);
    ASSERT_EQ(theirs[i], ours) << "position " << i;
  }
}

INSTANTIATE_TEST_SUITE_P(Proof, CheckerMoves,
                         testing::Values("nine-mens-morris", "six-mens-morris", "five-mens-morris",
                                         "nine-holes"));

struct Reach {
  /// By ply: the symmetry classes that it reaches first.
  std::vector<std::size_t> classes;
  /// With the colour to move, without symmetry, and with finished games.
  std::uint64_t positions = 0;
};

/// Follows the checker's moves from the first position found in each symmetry class, and counts all its
/// images.
Reach reach_by_checker(const std::string& name, std::size_t plies = SIZE_MAX) {
  const Game game = Game::built_in(name);
  const Index index(game.definition().board);
  std::array<std::map<Subspace, EntrySet>, 2> seen_by_colour;
  Reach reach;
  std::vector<Sides> front;
  const auto meet = [&](std::size_t, const Sides& sides) {
    const TableId table{subspace_of(sides), TableKind::losses};
    const RowImage image(index, sides.other);
    auto& seen = seen_by_colour[reach.classes.size() % 2];
    if (!seen.try_emplace(table.subspace, shape_of(index, table))
             .first->second.insert(image.entry(image.of(sides.mover))))
      return;
    front.push_back(sides);
    reach.positions +=
        index.symmetry_count() / (index.stabiliser(sides.mover) & index.stabiliser(sides.other)).count();
  };
  meet(0, start_sides(game.definition()));
  while (!front.empty()) {
    reach.classes.push_back(front.size());
    if (reach.classes.size() > plies) break;
    for_each_checker_move(game, std::exchange(front, {}), meet);
  }
  return reach;
}

TEST(CheckerReach, HasTheKnownOpeningsAndPositionsOfNineHoles) {
  EXPECT_THAT(reach_by_checker("nine-mens-morris", 4).classes, testing::ElementsAre(1, 4, 46, 428, 4200));
  EXPECT_EQ(reach_by_checker("nine-holes").positions, 5466);
}

// The counts were published in brianhliou/solved-games.
TEST(SlowCheckerReach, HasThePublishedPositionsOfFiveMensMorris) {
  EXPECT_EQ(reach_by_checker("five-mens-morris").positions, 17'844'721);
}

TEST(SlowCheckerReach, HasThePublishedPositionsOfSixMensMorris) {
  EXPECT_EQ(reach_by_checker("six-mens-morris").positions, 42'372'745);
}

}  // namespace
}  // namespace morris::test
