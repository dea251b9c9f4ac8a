#include "solver/retrograde/rows/columns.hpp"

#include <algorithm>

#include "solver/index/subsets.hpp"
#include "solver/kernels/prelude.hpp"

namespace morris {

std::vector<Word> columns_sized(int variables, Sizes sizes) {
  std::vector<Word> table(truth_table_words(variables));
  std::array<Word, max_points + 1> by_high_pieces{};
  for (int high = 0; high <= max_points; ++high) {
    for (const int low : Sizes(sizes.bits() >> high) & Sizes::below(7))
      by_high_pieces[high] |= columns_of_size[low];
  }
  for (std::uint32_t word = 0; word < bit(std::max(variables - 6, 0)); ++word)
    table[word] = by_high_pieces[count(word)] & columns_in_word(variables);
  return table;
}

Columns::Columns(const Board& board, int variables, int size)
    : size_(size), count_(binomial(variables, size)), holding_(variables, std::vector<Word>(words())) {
  all_.reserve(count_);
  for_each_column(variables, size, [&](Column column) { all_.push_back(column); });
  for (std::uint32_t place = 0; place < count_; ++place) {
    for (const int variable : all_[place]) holding_[variable][place / 64] |= Word{1} << place % 64;
  }

  const int most_high = board.size() - board.low_points();
  for (int low = std::max(0, variables - most_high); low <= std::min(variables, board.low_points()); ++low) {
    run_starts_[low].resize(bit(variables - low));
    for (std::uint32_t place = 0; place < count_;) {
      const std::uint32_t high = all_[place].bits() >> low;
      const int low_pieces = size - morris::count(high);
      run_starts_[low][high] = place;
      runs_[low].push_back({high, static_cast<std::uint16_t>(low_pieces),
                            static_cast<std::uint16_t>(binomial(low, low_pieces))});
      place += runs_[low].back().length;
    }
  }
}

std::vector<Word> Columns::mask(Column ones, Column zeros) const {
  std::vector<Word> found(words(), all_bits);
  if (count_ % 64 != 0) found.back() >>= 64 - count_ % 64;
  for (const int variable : ones | zeros) {
    const Word invert = ones.has(variable) ? 0 : all_bits;
    for (std::size_t word = 0; word < found.size(); ++word) found[word] &= holding_[variable][word] ^ invert;
  }
  return found;
}

}  // namespace morris
