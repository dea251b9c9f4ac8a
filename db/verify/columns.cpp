#include "db/verify/columns.hpp"

namespace morris {
namespace {

std::size_t high_parts(int slots) { return bit(std::max(slots - 8, 0)); }

/// Given the images of the first `known` sets, adds those of the sets with one more slot.
void double_images(std::uint32_t* __restrict next, const std::uint32_t* __restrict first, std::size_t known,
                   Bitboard image) {
  for (std::size_t set = 0; set < known; ++set) next[set] = first[set] | image;
}

}  // namespace

std::vector<Bitboard> list_subsets(int slots, int size) {
  std::vector<Bitboard> sets;
  if (size > slots) return sets;
  for_each_subset(slots, size, [&](Bitboard set) { sets.push_back(set); });
  return sets;
}

// A rank has a term for each member, which depends on how many members lie below it. With the size fixed, the
// high part of a set tells that by itself.
RowColumns::RowColumns(int slots, int size)
    : sets_(list_subsets(slots, size)), high_ranks_(high_parts(slots)) {
  for (Bitboard low = 0; low < low_ranks_.size(); ++low) low_ranks_[low] = subset_rank(low);
  for (Bitboard high = 0; high < high_ranks_.size(); ++high) {
    const int below = size - morris::count(high);
    if (below >= 0 && below <= 8) high_ranks_[high] = subset_rank(high << 8 | first_points(below));
  }
  for (int slot = 0; slot < slots; ++slot) {
    having_[slot].reserve(binomial(slots - 1, size - 1));
    lacking_[slot].reserve(binomial(slots - 1, size));
    for (std::uint32_t column = 0; column < sets_.size(); ++column) {
      (contains(sets_[column], bit(slot)) ? having_ : lacking_)[slot].push_back(column);
    }
  }
}

SplitSum SlotMap::to(const Index& index, Bitboard free, const RowOf& target) {
  high_.resize(high_parts(count(free)));
  int slot = 0;
  for (const Point point : Points(free)) {
    const Bitboard moved = index.transform(target.symmetry, bit(point)) & ~target.pieces;
    std::uint32_t* images = slot < 8 ? low_.data() : high_.data();
    const std::size_t known = bit(slot < 8 ? slot : slot - 8);
    double_images(images + known, images, known, moved >> count(target.pieces & (moved - 1)));
    ++slot;
  }
  return {low_.data(), high_.data()};
}

}  // namespace morris
