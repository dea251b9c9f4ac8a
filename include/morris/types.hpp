// The vocabulary of the library.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>

namespace morris {

/// A point's number on its board. `Game::point_name` spells it.
using Point = std::uint8_t;
inline constexpr Point no_point = 0xFF;
inline constexpr int max_points = 24;

/// A set of points: bit p stands for point p.
using Bitboard = std::uint32_t;

constexpr Bitboard bit(int point) { return Bitboard{1} << point; }

enum class Color : std::uint8_t { black, white };

constexpr Color operator~(Color color) { return color == Color::black ? Color::white : Color::black; }

/// A whole turn. A placement has no `from`, and a pending capture has `take` alone.
struct Move {
  Point from = no_point;
  Point to = no_point;
  Point take = no_point;

  auto operator<=>(const Move&) const = default;
};

/// All positions with these numbers of pieces on the board and in hand.
struct Subspace {
  int mover = 0;
  int other = 0;
  int mover_hand = 0;
  int other_hand = 0;

  auto operator<=>(const Subspace&) const = default;
};

/// A position without colours, on which its value does not depend.
struct Sides {
  Bitboard mover = 0;
  Bitboard other = 0;
  int mover_hand = 0;
  int other_hand = 0;

  auto operator<=>(const Sides&) const = default;
};

/// Ordered from worst to best.
enum class Outcome : std::uint8_t { loss, draw, win };

/// The result of perfect play, for the side to move.
struct Value {
  Outcome outcome = Outcome::draw;
  /// Turns of both sides to the end. Empty for a draw, and where the depth is not stored.
  std::optional<int> plies;

  bool operator==(const Value&) const = default;
};

}  // namespace morris
