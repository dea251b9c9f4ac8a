// Sets of points as bits.
#pragma once

#include <bit>
#include <cstdint>

#include "morris/types.hpp"

namespace morris {

/// Counts the bits by hand, because std::popcount is a library call on the baseline of x86-64. Compilers know
/// this form, and use the instruction where the target has one.
constexpr int count_word(std::uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return static_cast<int>((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56);
}

constexpr int count(Bitboard set) { return count_word(set); }

constexpr Point lowest(Bitboard set) { return static_cast<Point>(std::countr_zero(set)); }

constexpr bool contains(Bitboard set, Bitboard subset) { return (set & subset) == subset; }

/// The first `points` points.
constexpr Bitboard first_points(int points) { return bit(points) - 1; }

/// The members of a set, ascending: `for (Point p : Points(set))`.
class Points {
 public:
  constexpr explicit Points(Bitboard set) : rest_(set) {}

  [[nodiscard]] constexpr Points begin() const { return *this; }
  [[nodiscard]] static constexpr Points end() { return Points(0); }
  constexpr Point operator*() const { return lowest(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Points&) const = default;

 private:
  Bitboard rest_;
};

/// The low bits of `value`, spread out under `mask`.
template <class Word>
constexpr Word deposit_bits(Word value, Word mask) {
  Word spread = 0;
  for (; mask != 0; mask &= mask - 1, value >>= 1) spread |= (value & 1) << std::countr_zero(mask);
  return spread;
}

}  // namespace morris
