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

/// A whole turn. A placement has no `from`, and a pending capture has only what it takes.
struct Move {
  Point from = no_point;
  Point to = no_point;
  Point take = no_point;
  /// Used only where a double mill takes two pieces. The order of the two does not matter.
  Point second_take = no_point;

  [[nodiscard]] constexpr int takes() const {
    return (take != no_point ? 1 : 0) + (second_take != no_point ? 1 : 0);
  }

  /// The same move, with the lower of its captured points in `take`.
  [[nodiscard]] constexpr Move sorted() const {
    return second_take < take ? Move{from, to, second_take, take} : *this;
  }

  constexpr bool operator==(const Move& other) const { return key() == other.key(); }
  constexpr std::strong_ordering operator<=>(const Move& other) const { return key() <=> other.key(); }

 private:
  [[nodiscard]] constexpr std::uint32_t key() const {
    const Move move = sorted();
    return std::uint32_t{from} << 24 | to << 16 | move.take << 8 | move.second_take;
  }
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

/// What tells draws apart: the endgame in which perfect play settles for good, as one side sees it. A game's
/// endgames are ranked by how well they score, and each side of a drawn game strives for its highest.
struct Rank {
  /// Greater is better. 0 for equal numbers of pieces, and for a game that the rules end as a draw.
  int number = 0;
  /// The pieces of that side, and of the other. Both are 0 at rank 0.
  int own = 0;
  int other = 0;

  auto operator<=>(const Rank&) const = default;
  /// The same endgame, as the other side sees it.
  [[nodiscard]] constexpr Rank operator-() const { return {-number, other, own}; }
};

/// What the 50-move rule makes of a win or a loss from tables without a move limit. It can only draw them.
enum class FiftyMoves : std::uint8_t {
  /// Nothing is to be said: the value is a draw, the game has a limit of its own, the clock and the plies
  /// together stay within the rule, or the rule was not asked about.
  none,
  /// The game may last long enough for the rule, and the tables at hand cannot tell what follows.
  unknown,
  /// The game may last long enough for the rule, but the outcome is the same under it.
  holds,
  draws,
};

/// The result of perfect play: of a position for the side to move, or of a move for the side that makes it.
/// The counts of plies include that move.
struct Value {
  Outcome outcome = Outcome::draw;
  /// Turns of both sides to the end. Empty for a draw, where the depth is not stored, and under a move limit.
  std::optional<int> plies;
  /// For a win or a loss under a move limit: the plies to the next capture or placement by either side, or
  /// to the end, when the winner hurries and the loser delays.
  std::optional<int> to_capture;
  /// For a draw whose rank is stored. Filled in only with `Detail::full`.
  std::optional<Rank> rank;
  /// Filled in only with `Detail::full`.
  FiftyMoves fifty_moves = FiftyMoves::none;

  bool operator==(const Value&) const = default;

  /// The outcome under the 50-move rule, by `fifty_moves`. Empty if that is unknown.
  [[nodiscard]] constexpr std::optional<Outcome> under_fifty_moves() const {
    if (fifty_moves == FiftyMoves::unknown) return std::nullopt;
    return fifty_moves == FiftyMoves::draws ? Outcome::draw : outcome;
  }
};

}  // namespace morris
