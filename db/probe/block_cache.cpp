#include "db/probe/block_cache.hpp"

namespace morris {
namespace {

std::size_t cost(const Block& block) {
  constexpr std::size_t bookkeeping = 96;
  return 8 * block.size + bookkeeping;
}

}  // namespace

// The oldest block goes first, but one that was used since its last turn gets another.
void BlockCache::keep(Shard& shard, std::uint64_t key, Block block) const {
  const std::size_t needed = cost(block);
  if (needed > shard_budget_) return;
  const std::scoped_lock lock(shard.mutex);
  if (shard.slots.contains(key)) return;
  while (shard.bytes + needed > shard_budget_) {
    const auto oldest = shard.slots.find(shard.arrivals.front());
    if (oldest->second.used) {
      oldest->second.used = false;
      shard.arrivals.push_back(oldest->first);
    } else {
      shard.bytes -= cost(oldest->second.block);
      shard.slots.erase(oldest);
    }
    shard.arrivals.pop_front();
  }
  const auto slot = shard.slots.emplace(key, Slot{std::move(block)}).first;
  try {
    shard.arrivals.push_back(key);
  } catch (...) {
    shard.slots.erase(slot);
    throw;
  }
  shard.bytes += needed;
}

}  // namespace morris
