#include "solver/kernels/packing.hpp"

#include "solver/kernels/prelude.hpp"

namespace morris {

Packing::Packing(int variables, int size) : table_words(truth_table_words(variables)) {
  int shift = 0;
  for (std::uint32_t word = 0; word < bit(std::max(variables - 6, 0)); ++word) {
    const int low_pieces = size - count(word);
    if (low_pieces < 0 || low_pieces > 6) continue;
    int skipped = 0;
    for (Word left = columns_of_size[low_pieces] & columns_in_word(variables); left != 0;) {
      const Word mask = count_word(left) <= 64 - shift ? left : deposit_bits(all_bits >> shift, left);
      const int end = shift + count_word(mask);
      pieces.push_back({mask, word, static_cast<std::uint8_t>(shift), static_cast<std::uint8_t>(low_pieces),
                        static_cast<std::uint8_t>(skipped), end == 64});
      skipped = count_word(mask);
      shift = end % 64;
      left ^= mask;
    }
  }
  if (!pieces.empty()) pieces.back().ends_word = true;
  packed_words = std::ranges::count(pieces, true, &Piece::ends_word);
}

}  // namespace morris
