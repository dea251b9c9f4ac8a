#include <gtest/gtest.h>

#include "db/generate/solve.hpp"
#include "solver/game/subspaces.hpp"
#include "solver/parallel.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

std::map<std::string, std::uint64_t> signature(const Game& game, const std::vector<FileId>& files,
                                               const Kernels& kernels, int threads) {
  const int usual = thread_count();
  set_thread_count(threads);
  const Scratch scratch;
  const Folder folder(game, scratch.path());
  solve(folder, files, false, {.kernels = &kernels, .expected = [](const FileId&) { return std::nullopt; }});
  set_thread_count(usual);
  return hashes_in(folder);
}

void expect_published(const Game& game, const std::vector<Subspace>& subspaces, const Kernels& kernels,
                      int threads) {
  const Folder folder(game, "unused");
  for (const Depths depths : {Depths::none, Depths::all}) {
    const std::vector<FileId> files = files_of(game.definition(), subspaces, depths);
    const auto hashes = signature(game, files, kernels, threads);
    for (const FileId& file : files)
      EXPECT_EQ(hashes.at(file_name(file)), expected_hash(folder, file)) << file_name(file);
  }
}

class Signature : public testing::TestWithParam<const Kernels*> {};

TEST_P(Signature, OfASmallGameIsTheSameOnAnyThreads) {
  const Game game = small_game(R"("pieces": 4, "flying": 3, "move-with-hand": true)");
  EXPECT_EQ(signature(game, whole_game(game), *GetParam(), 3),
            signature(game, whole_game(game), portable_kernels(), 1));
}

using SlowSignature = Signature;

TEST_P(SlowSignature, OfFiveMensMorrisIsThePublishedOne) {
  const Game game = Game::built_in("five-mens-morris");
  expect_published(game, game.subspaces(), *GetParam(), 5);
}

TEST_P(SlowSignature, OfTheEndgamesIsThePublishedOne) {
  const Game game = Game::built_in("nine-mens-morris");
  expect_published(game, endgame_subspaces(game.definition(), 4), *GetParam(), 2);
}

TEST(SlowSignatures, OfSixMensMorrisIsThePublishedOne) {
  const Game game = Game::built_in("six-mens-morris");
  expect_published(game, game.subspaces(), choose_kernels(), 2);
}

std::string kernels_name(const testing::TestParamInfo<const Kernels*>& instance) {
  return std::string(instance.param->name);
}

INSTANTIATE_TEST_SUITE_P(Kernels, Signature, testing::ValuesIn(available_kernels()), kernels_name);
INSTANTIATE_TEST_SUITE_P(SlowKernels, SlowSignature, testing::ValuesIn(available_kernels()), kernels_name);

}  // namespace
}  // namespace morris::test
