// Keeps recently used blocks, decompressed, within a budget.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "db/probe/block.hpp"

namespace morris {

/// Safe to share between threads. A key can be in one set only, and a set is one cache line with its own
/// lock, so a hit costs one fetch before the block's own. Blocks never leave: callers read them in place,
/// under the lock.
class BlockCache {
 public:
  explicit BlockCache(std::size_t budget);
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;
  ~BlockCache();

  /// Reserves `count` numbers that no other user of the cache has, from which to make keys. Returns the
  /// first.
  std::uint32_t take_numbers(std::uint32_t count) { return numbers_.fetch_add(count); }

  /// The bytes that blocks may take.
  [[nodiscard]] std::size_t capacity() const { return 8 * budget_words_; }

  void prefetch(std::uint64_t key) { __builtin_prefetch(&set_of(key), 1); }

  /// Whether a block can be kept without pushing out others.
  [[nodiscard]] bool has_room(const Block& block) const {
    return words_ + block.footprint() <= budget_words_;
  }

  /// Calls `read(block)` if the block is cached, and returns whether it is.
  template <class Read>
  bool peek(std::uint64_t key, Read&& read) {
    Set& set = set_of(key);
    const std::scoped_lock lock(set);
    for (std::size_t way = 0; way < ways; ++way) {
      if (set.keys[way] != key) continue;
      set.used[way] = true;
      read(std::as_const(set.blocks[way]));
      return true;
    }
    return false;
  }

  void keep(std::uint64_t key, Block block);

  /// Returns `read(block)`. If the block is not cached, `load()` makes it, outside the lock.
  template <class Load, class Read>
  auto use(std::uint64_t key, Load&& load, Read&& read) {
    std::invoke_result_t<Read, const Block&> result{};
    if (peek(key, [&](const Block& block) { result = read(block); })) return result;
    Block block = load();
    result = read(block);
    keep(key, std::move(block));
    return result;
  }

 private:
  static constexpr std::size_t ways = 3;
  static constexpr std::uint64_t no_key = ~std::uint64_t{0};

  struct alignas(64) Set {
    std::array<std::uint64_t, ways> keys = {no_key, no_key, no_key};
    std::array<Block, ways> blocks;
    std::array<bool, ways> used{};
    std::atomic<bool> locked = false;

    void lock() {
      while (locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    void unlock() { locked.store(false, std::memory_order_release); }
  };

  /// A fork takes the lock of every set of every cache, which spares each hit the cost of a ForkGuard.
  static void lock_all();
  static void unlock_all();
  static const bool fork_handlers;

  Set& set_of(std::uint64_t key) {
    return sets_[((key ^ key >> 29) * 0x9E3779B97F4A7C15 >> 32) * sets_.size() >> 32];
  }
  void evict(Set& set, std::size_t way);

  std::vector<Set> sets_;
  std::size_t budget_words_;
  alignas(64) std::atomic<std::size_t> words_ = 0;
  /// The next set to look at for something to evict.
  std::atomic<std::size_t> hand_ = 0;
  std::atomic<std::uint32_t> numbers_ = 0;
  /// The next cache in the list of all, which a fork locks.
  BlockCache* next_ = nullptr;
};

}  // namespace morris
