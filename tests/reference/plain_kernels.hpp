// What the kernels do, a column at a time. Tests hold the kernels to these, and benchmarks time them side by
// side.
#pragma once

#include <algorithm>
#include <optional>

#include "solver/index/subsets.hpp"
#include "solver/kernels/kernels.hpp"

namespace morris::plain {

/// The bits of `value` under `mask`, packed together.
inline Bitboard extract_bits(Bitboard value, Bitboard mask) {
  Bitboard packed = 0;
  for (int place = 0; const Point point : Points(mask)) packed |= (value >> point & 1) << place++;
  return packed;
}

inline std::optional<Column> source_column(const Renaming& renaming, Column column) {
  Column source{};
  for (const int variable : column) {
    if (renaming.source_of[variable] == Renaming::absent) return std::nullopt;
    source |= Column::of(renaming.source_of[variable]);
  }
  return source;
}

inline std::uint8_t better(Extreme keep, std::uint8_t a, std::uint8_t b) {
  return keep == Extreme::least ? std::min(a, b) : std::max(a, b);
}

inline void apply_terms(Word* target, const Word* source, Word invert, int variables,
                        std::span<const Term> terms) {
  for (const Term& term : terms) {
    for (std::uint32_t x = 0; x < bit(variables); ++x) {
      const Column column(x);
      if (term.covers(column) && test_bit(source, column ^ term.flip) == (invert == 0))
        set_bit(target, column);
    }
  }
}

inline void or_link(Word* target, const Word* source, Word invert, const Renaming& renaming) {
  for (std::uint32_t x = 0; x < bit(renaming.target_variables); ++x) {
    const Column column(x);
    const auto from = source_column(renaming, column);
    if (from && test_bit(source, *from) == (invert == 0)) set_bit(target, column);
  }
}

inline void extract(const Word* row, int variables, int size, Word* packed) {
  for_each_column(variables, size, [&](Column column) {
    if (test_bit(row, column)) set_bit(packed, Column(column_number(column)));
  });
}

inline void reorder(std::uint8_t* out, const std::uint8_t* source, const Renaming& renaming, int size) {
  for_each_column(renaming.target_variables, size, [&](Column column) {
    if (const auto from = source_column(renaming, column)) *out++ = source[column_number(*from)];
  });
}

inline void follow(Extreme keep, std::uint8_t* target, const std::uint8_t* source,
                   std::span<const Word> target_mask, std::span<const Word> source_mask) {
  std::uint32_t from = 0;
  for (std::uint32_t to = 0; to < 64 * target_mask.size(); ++to) {
    if (!test_bit(target_mask.data(), Column(to))) continue;
    while (!test_bit(source_mask.data(), Column(from))) ++from;
    target[to] = better(keep, target[to], source[from++]);
  }
}

}  // namespace morris::plain
