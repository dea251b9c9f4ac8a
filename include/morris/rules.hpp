// The rules of a game, as data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "morris/game.hpp"

namespace morris {

/// A side with fewer pieces than this, on the board and in hand, has lost.
inline constexpr int min_pieces = 3;
inline constexpr int max_pieces = 12;

/// What a mill takes when all the enemy's pieces are in mills. With nothing to take, it may not be closed.
enum class AllInMills : std::uint8_t { take_any, take_none };

/// The defaults are Nine Men's Morris.
struct Rules {
  int pieces = 9;
  /// Three in a line win at once, instead of taking a piece.
  bool row_wins = false;
  /// A side that may move and has at most this many pieces, hand included, moves to any empty point.
  int flying = 3;
  AllInMills all_in_mills = AllInMills::take_any;
  bool blocked_draws = false;
  bool full_board_draws = false;
  bool move_with_hand = false;

  [[nodiscard]] constexpr bool may_move(int hand) const { return hand == 0 || move_with_hand; }
  [[nodiscard]] constexpr bool flies(int on_board, int hand) const {
    return may_move(hand) && on_board + hand <= flying;
  }
};

const Rules& rules_of(const Game& game);
bool is_built_in(const Game& game);

/// Everything that the tables depend on, as the one line that each of their files holds.
std::string rules_text(const Game& game);
/// The hash of `rules_text`.
std::uint64_t fingerprint(const Game& game);

/// What the side to move may do.
enum class Phase : std::uint8_t { placing, placing_or_moving, moving, flying, capturing };

Phase phase_of(const Game& game, const Position& position);

/// The subspaces with empty hands and at most `up_to` pieces a side, or without it those of the whole game.
/// Throws InputError if there are none.
std::vector<Subspace> subspaces_up_to(const Game& game, std::optional<int> up_to);

}  // namespace morris
