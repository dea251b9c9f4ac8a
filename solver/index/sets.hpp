// The sets of small numbers that are not sets of points. Each has a type of its own, so none passes for
// another.
#pragma once

#include <bit>
#include <cstdint>

#include "solver/game/bits.hpp"

namespace morris {

/// A set of numbers below 32, a bit each. A loop over the set gives them ascending.
template <class Tag>
class SmallSet {
 public:
  /// Leaves the set uninitialised, like an integer. Write `{}` for the empty set.
  SmallSet() = default;
  constexpr explicit SmallSet(std::uint32_t bits) : bits_(bits) {}
  static constexpr SmallSet of(int member) { return SmallSet(std::uint32_t{1} << member); }
  static constexpr SmallSet below(int end) { return SmallSet((std::uint32_t{1} << end) - 1); }

  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool at_most_one() const { return (bits_ & (bits_ - 1)) == 0; }
  [[nodiscard]] constexpr int count() const { return count_word(bits_); }
  [[nodiscard]] constexpr bool has(int member) const { return (bits_ >> member & 1) != 0; }
  [[nodiscard]] constexpr bool has_all(SmallSet other) const { return (bits_ & other.bits_) == other.bits_; }
  [[nodiscard]] constexpr bool meets(SmallSet other) const { return (bits_ & other.bits_) != 0; }
  [[nodiscard]] constexpr int least() const { return std::countr_zero(bits_); }
  /// The greatest member, or -1 for the empty set.
  [[nodiscard]] constexpr int greatest() const { return 31 - std::countl_zero(bits_); }

  constexpr SmallSet operator~() const { return SmallSet(~bits_); }
  constexpr SmallSet operator&(SmallSet other) const { return SmallSet(bits_ & other.bits_); }
  constexpr SmallSet operator|(SmallSet other) const { return SmallSet(bits_ | other.bits_); }
  constexpr SmallSet operator^(SmallSet other) const { return SmallSet(bits_ ^ other.bits_); }
  constexpr void operator&=(SmallSet other) { bits_ &= other.bits_; }
  constexpr void operator|=(SmallSet other) { bits_ |= other.bits_; }
  constexpr void operator^=(SmallSet other) { bits_ ^= other.bits_; }
  constexpr bool operator==(const SmallSet&) const = default;

  [[nodiscard]] constexpr Points begin() const { return Points(bits_); }
  [[nodiscard]] static constexpr Points end() { return Points::end(); }

 private:
  std::uint32_t bits_;
};

/// A set of a row's *variables*, which number the points that the winner leaves free. As a column of a table,
/// it is where the loser stands.
using Column = SmallSet<struct VariableTag>;
/// Numbers of the loser's pieces on the board, which name tables within a layer.
using Sizes = SmallSet<struct SizeTag>;
/// Symmetries of the board, by number. 0 is the identity.
using Symmetries = SmallSet<struct SymmetryTag>;

inline constexpr Symmetries identity_alone = Symmetries::of(0);

/// The points of `set` as a column of the row that stands on `winner`. The two must not meet.
constexpr Column to_column(Bitboard set, Bitboard winner) {
  // Each gap closes from below, which moves everything up by the number of gaps.
  int gaps = 0;
  for (; winner != 0; winner &= winner - 1, ++gaps) set += set & (winner ^ (winner - 1));
  return Column(set >> gaps);
}

/// The points of a column in the row that stands on `winner`: the inverse of `to_column`.
constexpr Bitboard to_points_around(Column column, Bitboard winner) {
  Bitboard set = column.bits();
  for (; winner != 0; winner &= winner - 1) set += set & (winner | (~winner + 1));
  return set;
}

/// The points of a column in the row that leaves the points `free`.
constexpr Bitboard to_points(Column column, Bitboard free) { return deposit_bits(column.bits(), free); }

}  // namespace morris
