#include <gtest/gtest.h>

#include "db/generate/solve.hpp"
#include "solver/game/subspaces.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/kernel_sets.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

std::map<std::string, std::uint64_t> signature(const Game& game, const SolveOptions& options,
                                               const Kernels& kernels, int threads) {
  const Scratch scratch;
  const Folder folder(game, scratch.path());
  solve(folder, options, {.threads = threads},
        {.kernels = &kernels, .expected = [](const FileId&) { return std::nullopt; }});
  return hashes_in(folder);
}

void expect_reference(const Game& game, const std::vector<Subspace>& subspaces, const Kernels& kernels,
                      int threads) {
  const Folder folder(game, "unused");
  for (const Depths depths : {Depths::none, Depths::all}) {
    const bool ranks = depths == Depths::none;
    const std::vector<FileId> files = files_of(game.definition(), subspaces, {depths, ranks});
    SolveOptions options = covering(game, subspaces, depths);
    options.ranks = ranks;
    const auto hashes = signature(game, options, kernels, threads);
    for (const FileId& file : files)
      EXPECT_EQ(hashes.at(file_name(file)), reference_hash(folder, file)) << file_name(file);
  }
}

using Signature = WithEachKernelSet;

TEST_P(Signature, OfASmallGameIsTheSameOnAnyThreads) {
  const Game game = small_game(R"("pieces": 4, "flying": 3, "move-with-hand": true)");
  EXPECT_EQ(signature(game, {}, kernels(), 3), signature(game, {}, portable_kernels(), 1));
}

using SlowSignature = Signature;

TEST_P(SlowSignature, OfFiveMensMorrisIsTheReferenceOne) {
  const Game game = Game::built_in("five-mens-morris");
  expect_reference(game, game.subspaces(), kernels(), 5);
}

TEST_P(SlowSignature, OfTheEndgamesIsTheReferenceOne) {
  const Game game = Game::built_in("nine-mens-morris");
  expect_reference(game, endgame_subspaces(game.definition(), 4), kernels(), 2);
}

TEST(SlowSignatures, OfSixMensMorrisIsTheReferenceOne) {
  const Game game = Game::built_in("six-mens-morris");
  expect_reference(game, game.subspaces(), choose_kernels(), 2);
}

INSTANTIATE_TEST_SUITE_P(Kernels, Signature, testing::ValuesIn(kernel_sets()), Signature::name);
INSTANTIATE_TEST_SUITE_P(SlowKernels, SlowSignature, testing::ValuesIn(kernel_sets()), Signature::name);

}  // namespace
}  // namespace morris::test
