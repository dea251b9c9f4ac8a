#include "db/format/codec.hpp"

#include <gmock/gmock.h>

#include <random>

namespace morris {
namespace {

TEST(Codec, GivesBackExactlyTheBlockAtEveryEffort) {
  std::mt19937 random(1);
  for (const Effort effort : {Effort::fast, Effort::probing, Effort::small, Effort::fast}) {
    for (const Content content : all_contents) {
      std::vector<std::uint8_t> block(64 + random() % 8192);
      for (std::uint8_t& byte : block) byte = random() % 4 == 0 ? random() % 16 : 0;
      const Bytes frame = compress(block, content, effort);
      EXPECT_LE(frame.size(), compressed_bound(block.size()));
      std::vector<std::uint8_t> back(block.size() + 1);
      EXPECT_FALSE(decompress(frame, back));
      back.pop_back();
      ASSERT_TRUE(decompress(frame, back));
      EXPECT_EQ(back, block);
    }
  }
}

}  // namespace
}  // namespace morris
