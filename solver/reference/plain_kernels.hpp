// What the kernels do, a column at a time. Tests hold the kernels to these, and benchmarks time them side by
// side.
#pragma once

#include <algorithm>
#include <optional>

#include "solver/index/subsets.hpp"
#include "solver/kernels/kernels.hpp"

namespace morris::plain {

inline std::optional<Bitboard> source_column(const Renaming& renaming, Bitboard column) {
  Bitboard source = 0;
  for (const Point variable : Points(column)) {
    if (renaming.source_of[variable] == Renaming::absent) return std::nullopt;
    source |= bit(renaming.source_of[variable]);
  }
  return source;
}

inline std::uint8_t better(Keep keep, std::uint8_t a, std::uint8_t b) {
  return keep == Keep::least ? std::min(a, b) : std::max(a, b);
}

inline void apply_terms(Word* target, const Word* source, Word invert, int variables,
                        std::span<const Term> terms) {
  for (const Term& term : terms) {
    for (Bitboard column = 0; column < bit(variables); ++column) {
      if (term.covers(column) && test_bit(source, column ^ term.flip) == (invert == 0))
        set_bit(target, column);
    }
  }
}

inline void or_link(Word* target, const Word* source, Word invert, const Renaming& renaming) {
  for (Bitboard column = 0; column < bit(renaming.target_variables); ++column) {
    const auto from = source_column(renaming, column);
    if (from && test_bit(source, *from) == (invert == 0)) set_bit(target, column);
  }
}

inline void extract(const Word* row, int variables, int size, Word* packed) {
  for_each_subset(variables, size, [&](Bitboard column) {
    if (test_bit(row, column)) set_bit(packed, subset_rank(column));
  });
}

inline void reorder(std::uint8_t* out, const std::uint8_t* source, const Renaming& renaming, int size) {
  for_each_subset(renaming.target_variables, size, [&](Bitboard column) {
    if (const auto from = source_column(renaming, column)) *out++ = source[subset_rank(*from)];
  });
}

inline void transfer(Keep keep, std::uint8_t* target, const Transfer<std::uint8_t>& move) {
  Bitboard from = 0;
  for (Bitboard to = 0; to < 64 * move.target_mask.size(); ++to) {
    if (!test_bit(move.target_mask.data(), to)) continue;
    while (!test_bit(move.source_mask.data(), from)) ++from;
    const std::uint8_t* row =
        move.other != nullptr && test_bit(move.use_other, from) ? move.other : move.source;
    if (move.skip == nullptr || !test_bit(move.skip, to)) target[to] = better(keep, target[to], row[from]);
    ++from;
  }
}

}  // namespace morris::plain
