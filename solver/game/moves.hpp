// The rules, written plainly. The reference solver and the proof rest on these; the fast solver does not.
#pragma once

#include <optional>

#include "morris/game.hpp"
#include "solver/game/definition.hpp"

namespace morris {

constexpr Subspace subspace_of(const Sides& sides) {
  return {count(sides.mover), count(sides.other), sides.mover_hand, sides.other_hand};
}

/// Those of `pieces` that a mill may take.
inline Bitboard takeable(const Definition& game, Bitboard pieces) {
  const Bitboard loose = pieces & ~game.board.in_mills(pieces);
  return loose == 0 && game.rules.all_in_mills == AllInMills::take_any ? pieces : loose;
}

/// Whether a piece arriving at `to`, beside the `standing` ones, must take a piece.
inline bool captures(const Definition& game, Bitboard standing, Point to) {
  return !game.rules.row_wins && game.board.closes_mill(standing, to);
}

/// In a game that a row wins, the side to move cannot have one.
inline bool is_impossible(const Definition& game, const Sides& sides) {
  return game.rules.row_wins && game.board.in_mills(sides.mover) != 0;
}

/// Calls `visit(Move)` for each move of a game that is not over. A mill with nothing to take may not be
/// closed.
template <class Visit>
void for_each_move(const Definition& game, const Sides& sides, Visit&& visit) {
  const Bitboard empty = game.board.all() & ~(sides.mover | sides.other);
  const auto arrive = [&](Point from, Bitboard standing, Bitboard targets) {
    for (const Point to : Points(targets)) {
      if (captures(game, standing, to)) {
        for (const Point take : Points(takeable(game, sides.other))) visit(Move{from, to, take});
      } else {
        visit(Move{from, to, no_point});
      }
    }
  };
  if (sides.mover_hand > 0) arrive(no_point, sides.mover, empty);
  if (!game.rules.may_move(sides.mover_hand)) return;
  const bool flies = game.rules.flies(count(sides.mover), sides.mover_hand);
  for (const Point from : Points(sides.mover)) {
    arrive(from, sides.mover & ~bit(from), flies ? empty : empty & game.board.neighbours(from));
  }
}

/// The position after a legal move, as the next player sees it.
constexpr Sides after(const Sides& sides, Move move) {
  Sides next{sides.other, sides.mover, sides.other_hand, sides.mover_hand};
  if (move.to != no_point) {
    next.other |= bit(move.to);
    if (move.from == no_point) {
      --next.other_hand;
    } else {
      next.other &= ~bit(move.from);
    }
  }
  if (move.take != no_point) next.mover &= ~bit(move.take);
  return next;
}

/// The value of a move, from that of the position after it.
constexpr Value value_before(const Value& next) {
  if (next.outcome == Outcome::draw) return next;
  return {next.outcome == Outcome::win ? Outcome::loss : Outcome::win,
          next.plies ? std::optional(*next.plies + 1) : std::nullopt};
}

/// An ending that shows without looking for a move: any but a blocked side.
inline std::optional<Ending> evident_ending(const Definition& game, const Sides& sides) {
  if (count(sides.mover) + sides.mover_hand < min_pieces)
    return Ending{Ending::Cause::two_pieces, Outcome::loss};
  if (game.rules.row_wins && game.board.in_mills(sides.other) != 0) {
    return Ending{Ending::Cause::row, Outcome::loss};
  }
  if (game.rules.full_board_draws && (sides.mover | sides.other) == game.board.all()) {
    return Ending{Ending::Cause::full_board, Outcome::draw};
  }
  return std::nullopt;
}

inline Ending blocked_ending(const Definition& game) {
  return {Ending::Cause::blocked, game.rules.blocked_draws ? Outcome::draw : Outcome::loss};
}

inline std::optional<Ending> ending_of(const Definition& game, const Sides& sides) {
  if (const auto ending = evident_ending(game, sides)) return ending;
  bool blocked = true;
  for_each_move(game, sides, [&](Move) { blocked = false; });
  return blocked ? std::optional(blocked_ending(game)) : std::nullopt;
}

}  // namespace morris
