// Numbers the sets of one size in ascending order.
//
// The k-sets below {p1 < p2 < ... < pk} number C(p1, 1) + C(p2, 2) + ... + C(pk, k), whatever the board's
// size.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "solver/index/sets.hpp"

namespace morris {
namespace detail {

inline constexpr auto binomials = [] {
  std::array<std::array<std::uint32_t, max_points + 2>, max_points + 1> table{};
  for (int n = 0; n <= max_points; ++n) {
    table[n][0] = 1;
    for (int k = 1; k <= n; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
  }
  return table;
}();

/// What one byte of a set adds to its rank (in the high bits) and to its size (in the low eight), given how
/// many members lie below that byte.
template <int Byte>
inline constexpr auto byte_ranks = [] {
  std::array<std::array<std::uint32_t, 256>, 8 * Byte + 1> table{};
  for (int below = 0; below <= 8 * Byte; ++below) {
    // Each set extends a smaller one, which keeps within the steps that Clang allows a constant.
    std::uint32_t* const sums = table[below].data();
    for (int point = 0; point < 8; ++point) {
      const std::uint32_t* const ranks = binomials[8 * Byte + point].data();
      for (Bitboard lower = 0, top = bit(point); lower < top; ++lower)
        sums[top | lower] = sums[lower] + (ranks[below + (sums[lower] & 0xFF) + 1] << 8) + 1;
    }
  }
  return table;
}();

}  // namespace detail

constexpr std::uint32_t binomial(int n, int k) { return k < 0 || k > n ? 0 : detail::binomials[n][k]; }

/// How many sets of the same size are less than `set`, and that size.
constexpr std::pair<std::uint32_t, int> rank_and_size(Bitboard set) {
  std::uint32_t sum = detail::byte_ranks<0>[0][set & 0xFF];
  sum += detail::byte_ranks<1>[sum & 0xFF][(set >> 8) & 0xFF];
  sum += detail::byte_ranks<2>[sum & 0xFF][set >> 16];
  return {sum >> 8, sum & 0xFF};
}

constexpr std::uint32_t subset_rank(Bitboard set) { return rank_and_size(set).first; }

constexpr Bitboard subset_at(int size, std::uint32_t rank) {
  Bitboard set = 0;
  for (int point = max_points - 1; size > 0; --point) {
    if (binomial(point, size) > rank) continue;
    rank -= binomial(point, size--);
    set |= bit(point);
  }
  return set;
}

/// The next larger set of the same size. `set` must not be empty.
constexpr Bitboard next_subset(Bitboard set) {
  const Bitboard carried = set + (set & (~set + 1));
  return carried | ((set ^ carried) >> (lowest(set) + 2));
}

/// Calls `visit(set)` for each set of `size` among the first `points` points, ascending.
template <class Visit>
constexpr void for_each_subset(int points, int size, Visit&& visit) {
  if (size == 0) visit(Bitboard{0});
  if (size <= 0) return;
  for (Bitboard set = first_points(size); set < bit(points); set = next_subset(set)) visit(set);
}

/// A column's place among those of its size.
constexpr std::uint32_t column_number(Column column) { return subset_rank(column.bits()); }

/// Calls `visit(column)` for each column of `size`, ascending.
template <class Visit>
constexpr void for_each_column(int variables, int size, Visit&& visit) {
  for_each_subset(variables, size, [&](std::uint32_t bits) { visit(Column(bits)); });
}

}  // namespace morris
