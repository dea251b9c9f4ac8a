#include "db/probe/block.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

namespace morris {
namespace {

TEST(Block, HasRoomForItsWordsWhateverWasRecycledBefore) {
  std::mt19937 random(1);
  std::vector<Block> blocks(50);
  for (int turn = 0; turn < 5000; ++turn) {
    Block& block = blocks[random() % blocks.size()];
    for (std::size_t i = 0; i < block.size(); ++i) ASSERT_EQ(block.words()[i], block.size() + i);
    block.recycle();
    ASSERT_EQ(block.footprint(), 0);

    const std::size_t size = random() % (std::size_t{1} << random() % 14);
    block = Block(size);
    ASSERT_EQ(block.size(), size);
    ASSERT_GT(block.footprint(), size);
    ASSERT_LE(block.footprint(), size + size / 16 + 8);
    std::iota(block.words(), block.words() + size, size);
  }
}

}  // namespace
}  // namespace morris
