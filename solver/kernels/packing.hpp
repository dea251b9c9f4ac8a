// Where a truth table keeps the columns of one size, which a file has side by side in a *packed row*.
#pragma once

#include <cstdint>
#include <vector>

namespace morris {

struct Packing {
  /// Columns that share a word both in the truth table and in the packed row.
  struct Piece {
    /// The columns, as bits of the truth table's word.
    std::uint64_t mask = 0;
    std::uint32_t word = 0;
    /// The bit of the packed word at which the columns start.
    std::uint8_t shift = 0;
    /// How many of the six variables within a word each column holds.
    std::uint8_t low_pieces = 0;
    /// How many of the word's columns of this size went into the previous packed word.
    std::uint8_t skipped = 0;
    bool ends_word = false;
  };

  Packing() = default;
  Packing(int variables, int size);

  /// The pieces, in the order of their columns.
  std::vector<Piece> pieces;
  std::size_t table_words = 0;
  std::size_t packed_words = 0;
};

}  // namespace morris
