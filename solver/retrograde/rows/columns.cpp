#include "solver/retrograde/rows/columns.hpp"

#include <algorithm>
#include <functional>

#include "solver/index/subsets.hpp"

namespace morris {

std::vector<Word> columns_sized(int variables, Sizes sizes) {
  std::vector<Word> table(truth_table_words(variables));
  for (const int size : sizes) {
    for (const Packing::Piece& piece : Packing(variables, size).pieces) table[piece.word] |= piece.mask;
  }
  return table;
}

Columns::Columns(const Board& board, int variables, int size)
    : size_(size),
      count_(binomial(variables, size)),
      masks_(variables, {std::vector<Word>(words()), std::vector<Word>(words())}) {
  std::uint32_t place = 0;
  for_each_column(variables, size, [&](Column column) {
    for (int variable = 0; variable < variables; ++variable) {
      masks_[variable][column.has(variable) ? 1 : 0][place / 64] |= Word{1} << place % 64;
    }
    ++place;
  });

  all_.assign(words(), all_bits);
  if (count_ % 64 != 0) all_.back() >>= 64 - count_ % 64;

  const int most_high = board.size() - board.low_points();
  for (int low = std::max(0, variables - most_high); low <= std::min(variables, board.low_points()); ++low) {
    run_starts_[low].resize(bit(variables - low));
    std::uint32_t column = Column::below(size).bits();
    for (place = 0; place < count_;) {
      const std::uint32_t high = column >> low;
      const int low_pieces = morris::count(column & first_points(low));
      // The next run starts just after this one's last column.
      if (size > 0) column = next_subset(high << low | first_points(low_pieces) << (low - low_pieces));
      run_starts_[low][high] = place;
      runs_[low].push_back({high, static_cast<std::uint16_t>(low_pieces),
                            static_cast<std::uint16_t>(binomial(low, low_pieces))});
      place += runs_[low].back().length;
    }
  }
}

std::vector<Word> Columns::mask(Column ones, Column zeros) const {
  std::vector<Word> found = all_;
  for (const int variable : ones | zeros)
    std::ranges::transform(found, masks_[variable][ones.has(variable) ? 1 : 0], found.begin(),
                           std::bit_and());
  return found;
}

}  // namespace morris
