// All that the kernels' templates use. An instruction set's file includes this before it switches the
// compiler's target, so that no function shared with the rest of the program is built for that target.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "solver/kernels/kernels.hpp"

namespace morris {

/// For each set of the six variables within a word, the bits whose column holds the whole set.
inline constexpr std::array<Word, 64> columns_holding = [] {
  std::array<Word, 64> masks{};
  for (unsigned set = 0; set < 64; ++set) {
    for (unsigned x = 0; x < 64; ++x) masks[set] |= Word{Column(x).has_all(Column(set))} << x;
  }
  return masks;
}();

/// For each count from 0 to 6, the bits of a word whose column holds so many of the six variables within a
/// word.
inline constexpr std::array<Word, 7> columns_of_size = [] {
  std::array<Word, 7> masks{};
  for (unsigned x = 0; x < 64; ++x) masks[Column(x).count()] |= Word{1} << x;
  return masks;
}();

/// For each mask of `columns_of_size`, the bits that move down by 1, 2, 4 and so on, in turn, to close its
/// gaps.
inline constexpr auto closing_moves = [] {
  std::array<std::array<Word, 6>, 7> moves{};
  std::array<unsigned, 7> found{};
  for (unsigned x = 0; x < 64; ++x) {
    const int size = Column(x).count();
    for (unsigned place = x; const int step : Column(x - found[size]++)) {
      moves[size][step] |= Word{1} << place;
      place -= bit(step);
    }
  }
  return moves;
}();

/// The bits of a word that are columns of a row with so many variables.
constexpr Word columns_in_word(int variables) {
  return variables >= 6 ? all_bits : (Word{1} << bit(variables)) - 1;
}

/// The bits of a word whose column holds all of `ones` and none of `zeros`, which are below 64 and disjoint.
constexpr Word word_mask(unsigned ones, unsigned zeros) { return columns_holding[ones | zeros] >> zeros; }

}  // namespace morris
