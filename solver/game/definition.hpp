// A game as data.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solver/game/board.hpp"

namespace morris {

/// A side with fewer pieces than this, on the board and in hand, has lost.
inline constexpr int min_pieces = 3;
inline constexpr int max_pieces = 12;
inline constexpr std::size_t max_definition_bytes = std::size_t{64} << 10;

/// The defaults are Nine Men's Morris.
struct Rules {
  int pieces = 9;
  /// Three in a line win at once, instead of taking a piece.
  bool row_wins = false;
  /// A side that may move and has at most this many pieces, hand included, moves to any empty point.
  int flying = 3;
  /// When all the enemy's pieces are in mills, any may be taken. Otherwise none may.
  bool take_from_mills = true;
  bool blocked_draws = false;
  bool full_board_draws = false;
  bool move_with_hand = false;

  [[nodiscard]] constexpr bool may_move(int hand) const { return hand == 0 || move_with_hand; }
  [[nodiscard]] constexpr bool flies(int on_board, int hand) const {
    return may_move(hand) && on_board + hand <= flying;
  }
};

struct Definition {
  std::string name;
  std::string title;
  Board board;
  Rules rules;
  bool built_in = false;
};

/// Throws InputError, naming the key and the cause.
Definition parse_definition(std::string_view json);

/// Everything that the tables depend on, as one line. A switch appears only where it differs from Nine Men's
/// Morris, so that adding a switch later changes no game's text.
std::string rules_text(const Definition& game);

/// The hash of `rules_text`.
std::uint64_t fingerprint(const Definition& game);

}  // namespace morris
