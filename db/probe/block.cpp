#include "db/probe/block.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>
#include <vector>

namespace morris {
namespace {

/// The most words kept for reuse by one thread, and by all threads together, of which a server has many.
constexpr std::size_t most_free_words = std::size_t{1} << 17;
constexpr std::size_t most_free_words_in_all = std::size_t{1} << 21;

std::atomic<std::size_t> free_lists = 0;

struct FreeList {
  FreeList() { ++free_lists; }
  FreeList(const FreeList&) = delete;
  FreeList& operator=(const FreeList&) = delete;
  ~FreeList() { --free_lists; }

  std::map<std::size_t, std::vector<Block>> by_footprint;
  std::size_t words = 0;
};

FreeList& free_list_of_thread() {
  thread_local FreeList free_list;
  return free_list;
}

}  // namespace

// A block takes its words and one more for their number, rounded up to one of sixteen sizes in each power of
// two.
std::size_t Block::footprint_of(std::size_t size) {
  const std::size_t step = std::max<std::size_t>(std::bit_floor(size) / 16, 8);
  return (size / step + 1) * step;
}

Block::Block(std::size_t size) {
  const std::size_t wanted = footprint_of(size);
  FreeList& free_list = free_list_of_thread();
  if (std::vector<Block>& alike = free_list.by_footprint[wanted]; alike.empty()) {
    memory_ = std::make_unique_for_overwrite<Memory>(wanted);
  } else {
    memory_ = std::move(alike.back().memory_);
    alike.pop_back();
    free_list.words -= wanted;
  }
  memory_[0] = size;
}

void Block::recycle() {
  const std::size_t words = footprint();
  if (words == 0) return;
  FreeList& free_list = free_list_of_thread();
  // A full list starts afresh, since sizes that have gone out of use would otherwise keep the room for ever.
  if (free_list.words > most_free_words || free_list.words * free_lists > most_free_words_in_all) {
    free_list.by_footprint.clear();
    free_list.words = 0;
  }
  free_list.words += words;
  free_list.by_footprint[words].push_back(std::move(*this));
}

}  // namespace morris
