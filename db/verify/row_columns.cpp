#include "db/verify/row_columns.hpp"

#include <algorithm>

namespace morris {
namespace {

std::size_t high_parts(int variables) { return bit(std::max(variables - 8, 0)); }

/// Given the images of the first `known` sets, adds those of the sets with one more variable.
void double_images(std::uint32_t* __restrict next, const std::uint32_t* __restrict first, std::size_t known,
                   std::uint32_t image) {
  for (std::size_t set = 0; set < known; ++set) next[set] = first[set] | image;
}

}  // namespace

// A rank has a term for each member, which depends on how many members lie below it. With the size fixed, the
// high part of a set tells that by itself.
RowColumns::RowColumns(int variables, int size) : high_ranks_(high_parts(variables)) {
  if (size <= variables) for_each_column(variables, size, [&](Column set) { sets_.push_back(set); });
  for (std::uint32_t low = 0; low < low_ranks_.size(); ++low) low_ranks_[low] = subset_rank(low);
  for (std::uint32_t high = 0; high < high_ranks_.size(); ++high) {
    const int below = size - morris::count(high);
    if (below >= 0 && below <= 8) high_ranks_[high] = subset_rank(high << 8 | first_points(below));
  }
  all_.resize((sets_.size() + 63) / 64);
  std::fill_n(having_.begin(), std::max(variables, 0), all_);
  for (std::size_t column = 0; column < sets_.size(); ++column) {
    const std::uint64_t own = std::uint64_t{1} << column % 64;
    all_[column / 64] |= own;
    for (const int variable : sets_[column]) having_[variable][column / 64] |= own;
  }
}

SplitSum ColumnMap::between(const Index& index, Bitboard from, int symmetry, Bitboard to, int points) {
  const Bitboard free = first_points(std::min(points, index.points())) & ~from;
  high_.resize(std::max(high_.size(), high_parts(count(free))));
  int variable = 0;
  for (const Point point : Points(free)) {
    const Bitboard moved = index.transform(symmetry, bit(point)) & ~to;
    std::uint32_t* images = variable < 8 ? low_.data() : high_.data();
    const std::size_t known = bit(variable < 8 ? variable : variable - 8);
    double_images(images + known, images, known, moved >> count(to & (moved - 1)));
    ++variable;
  }
  return {low_.data(), high_.data()};
}

}  // namespace morris
