// Keeps recently used blocks, decompressed, within a budget.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace morris {

struct Block {
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would clear what is about to be filled
  using Words = std::uint64_t[];

  std::unique_ptr<Words> words;
  std::size_t size = 0;

  explicit Block(std::size_t word_count)
      : words(std::make_unique_for_overwrite<Words>(word_count)), size(word_count) {}

  [[nodiscard]] std::uint8_t* bytes() const { return reinterpret_cast<std::uint8_t*>(words.get()); }
};

/// Safe to share between threads. Blocks never leave it: callers read them in place, under a shard's lock.
class BlockCache {
 public:
  explicit BlockCache(std::size_t budget) : shard_budget_(budget / shard_count) {}

  /// Returns `read(block)`. If the block is not cached, `load()` makes it, outside the lock.
  template <class Load, class Read>
  auto use(std::uint64_t key, Load&& load, Read&& read) {
    Shard& shard = shards_[(key * 0x9E3779B97F4A7C15) >> 32 & (shard_count - 1)];
    {
      const std::scoped_lock lock(shard.mutex);
      if (const auto found = shard.slots.find(key); found != shard.slots.end()) {
        found->second.used = true;
        return read(found->second.block);
      }
    }
    Block block = load();
    const auto result = read(block);
    keep(shard, key, std::move(block));
    return result;
  }

 private:
  static constexpr std::size_t shard_count = 32;

  struct Slot {
    Block block;
    bool used = false;
  };

  struct alignas(64) Shard {
    std::mutex mutex;
    std::unordered_map<std::uint64_t, Slot> slots;
    std::deque<std::uint64_t> arrivals;
    std::size_t bytes = 0;
  };

  void keep(Shard& shard, std::uint64_t key, Block block) const;

  std::size_t shard_budget_;
  std::array<Shard, shard_count> shards_;
};

}  // namespace morris
