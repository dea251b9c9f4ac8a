#include "db/probe/block.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>
#include <vector>

namespace morris {
namespace {

/// For one thread, and for all together, of which a server has many.
constexpr std::size_t most_spare_words = std::size_t{1} << 17;
constexpr std::size_t most_spare_words_in_all = std::size_t{1} << 21;

std::atomic<std::size_t> threads_with_spares = 0;

struct Spares {
  Spares() { ++threads_with_spares; }
  Spares(const Spares&) = delete;
  Spares& operator=(const Spares&) = delete;
  ~Spares() { --threads_with_spares; }

  std::map<std::size_t, std::vector<Block>> by_footprint;
  std::size_t words = 0;
};

Spares& spares_of_thread() {
  thread_local Spares spares;
  return spares;
}

}  // namespace

// The words, and one for their number, rounded up to one of four sizes in each power of two.
std::size_t Block::footprint_of(std::size_t size) {
  const std::size_t step = std::max<std::size_t>(std::bit_floor(size) / 4, 8);
  return (size / step + 1) * step;
}

Block::Block(std::size_t size) {
  const std::size_t wanted = footprint_of(size);
  Spares& spares = spares_of_thread();
  if (std::vector<Block>& alike = spares.by_footprint[wanted]; alike.empty()) {
    memory_ = std::make_unique_for_overwrite<Memory>(wanted);
  } else {
    memory_ = std::move(alike.back().memory_);
    alike.pop_back();
    spares.words -= wanted;
  }
  memory_[0] = size;
}

void Block::recycle() {
  const std::size_t words = footprint();
  if (words == 0) return;
  Spares& spares = spares_of_thread();
  // Sizes that are no longer wanted would otherwise keep the room for ever.
  if (spares.words > most_spare_words || spares.words * threads_with_spares > most_spare_words_in_all) {
    spares.by_footprint.clear();
    spares.words = 0;
  }
  spares.words += words;
  spares.by_footprint[words].push_back(std::move(*this));
}

}  // namespace morris
