#include "db/probe/block_cache.hpp"

#include <algorithm>
#include <utility>

#include "platform/process.hpp"

namespace morris {
namespace {

/// The budget for each set. A typical block is larger, so few sets overflow before the budget does.
constexpr std::size_t bytes_per_set = 4096;
constexpr std::size_t most_sets = std::size_t{1} << 22;

std::mutex listing_caches;
BlockCache* first_cache = nullptr;

}  // namespace

BlockCache::BlockCache(std::size_t budget)
    : sets_(std::clamp<std::size_t>(budget / bytes_per_set, 1, most_sets)),
      budget_words_((budget - std::min(budget, sets_.size() * sizeof(Set))) / 8) {
  const std::scoped_lock lock(listing_caches);
  next_ = std::exchange(first_cache, this);
}

BlockCache::~BlockCache() {
  const std::scoped_lock lock(listing_caches);
  BlockCache** link = &first_cache;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
}

void BlockCache::lock_all() {
  listing_caches.lock();
  for (BlockCache* cache = first_cache; cache != nullptr; cache = cache->next_) {
    for (Set& set : cache->sets_) set.lock();
  }
}

void BlockCache::unlock_all() {
  for (BlockCache* cache = first_cache; cache != nullptr; cache = cache->next_) {
    for (Set& set : cache->sets_) set.unlock();
  }
  listing_caches.unlock();
}

const bool BlockCache::fork_handlers = call_around_forks(lock_all, unlock_all, unlock_all);

void BlockCache::evict(Set& set, std::size_t way) {
  words_ -= set.blocks[way].footprint();
  set.keys[way] = no_key;
  set.blocks[way].recycle();
}

// Eviction is by the clock algorithm: a hand goes round the sets, and a block that was used since the hand
// last passed gets another round.
void BlockCache::keep(std::uint64_t key, Block block) {
  if (block.footprint() > budget_words_) return block.recycle();
  {
    Set& set = set_of(key);
    const std::scoped_lock lock(set);
    if (std::ranges::count(set.keys, key) != 0) return;
    std::size_t way = std::ranges::find(set.keys, no_key) - set.keys.begin();
    if (way == ways) {
      way = std::ranges::find(set.used, false) - set.used.begin();
      if (way == ways) way = key % ways;
      set.used = {};
      evict(set, way);
    }
    words_ += block.footprint();
    set.keys[way] = key;
    set.blocks[way] = std::move(block);
    set.used[way] = true;
  }
  while (words_ > budget_words_) {
    Set& next = sets_[hand_++ % sets_.size()];
    const std::scoped_lock lock(next);
    for (std::size_t way = 0; way < ways; ++way) {
      if (next.keys[way] != no_key && !next.used[way]) evict(next, way);
    }
    next.used = {};
  }
}

}  // namespace morris
