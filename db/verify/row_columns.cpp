#include "db/verify/row_columns.hpp"

namespace morris {
namespace {

std::size_t high_parts(int variables) { return bit(std::max(variables - 8, 0)); }

/// Given the images of the first `known` sets, adds those of the sets with one more variable.
void double_images(std::uint32_t* __restrict next, const std::uint32_t* __restrict first, std::size_t known,
                   std::uint32_t image) {
  for (std::size_t set = 0; set < known; ++set) next[set] = first[set] | image;
}

}  // namespace

std::vector<Column> list_subsets(int variables, int size) {
  std::vector<Column> sets;
  if (size > variables) return sets;
  for_each_column(variables, size, [&](Column set) { sets.push_back(set); });
  return sets;
}

// A rank has a term for each member, which depends on how many members lie below it. With the size fixed, the
// high part of a set tells that by itself.
RowColumns::RowColumns(int variables, int size)
    : sets_(list_subsets(variables, size)), high_ranks_(high_parts(variables)) {
  for (std::uint32_t low = 0; low < low_ranks_.size(); ++low) low_ranks_[low] = subset_rank(low);
  for (std::uint32_t high = 0; high < high_ranks_.size(); ++high) {
    const int below = size - morris::count(high);
    if (below >= 0 && below <= 8) high_ranks_[high] = subset_rank(high << 8 | first_points(below));
  }
  for (int variable = 0; variable < variables; ++variable) {
    having_[variable].reserve(binomial(variables - 1, size - 1));
    lacking_[variable].reserve(binomial(variables - 1, size));
    for (std::uint32_t column = 0; column < sets_.size(); ++column) {
      (sets_[column].has(variable) ? having_ : lacking_)[variable].push_back(column);
    }
  }
}

SplitSum ColumnMap::to(const Index& index, Bitboard free, const RowOf& target) {
  high_.resize(high_parts(count(free)));
  int variable = 0;
  for (const Point point : Points(free)) {
    const Bitboard moved = index.transform(target.symmetry, bit(point)) & ~target.pieces;
    std::uint32_t* images = variable < 8 ? low_.data() : high_.data();
    const std::size_t known = bit(variable < 8 ? variable : variable - 8);
    double_images(images + known, images, known, moved >> count(target.pieces & (moved - 1)));
    ++variable;
  }
  return {low_.data(), high_.data()};
}

}  // namespace morris
