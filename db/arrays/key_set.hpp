// A set of keys at 11 to 22 bytes each, where std::unordered_set takes over 40.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace morris {

/// The finaliser of SplitMix64: one to one, and every bit of the result depends on all of the input.
constexpr std::uint64_t scramble(std::uint64_t number) {
  number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9;
  number = (number ^ number >> 27) * 0x94D049BB133111EB;
  return number ^ number >> 31;
}

class KeySet {
 public:
  /// Returns false if the key was there already. A key may not have all its bits set, which marks an empty
  /// slot.
  bool insert(std::uint64_t key) {
    if (4 * size_ >= 3 * slots_.size()) grow();
    std::uint64_t& slot = slot_for(key);
    if (slot == key) return false;
    slot = key;
    ++size_;
    return true;
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[home_of(key)]); }

 private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const { return scramble(key) & (slots_.size() - 1); }

  std::uint64_t& slot_for(std::uint64_t key) {
    std::size_t slot = home_of(key);
    while (slots_[slot] != vacant && slots_[slot] != key) slot = (slot + 1) & (slots_.size() - 1);
    return slots_[slot];
  }

  void grow() {
    for (const std::uint64_t key : std::exchange(slots_, std::vector(2 * slots_.size(), vacant))) {
      if (key != vacant) slot_for(key) = key;
    }
  }

  std::vector<std::uint64_t> slots_ = std::vector(1024, vacant);
  std::size_t size_ = 0;
};

}  // namespace morris
