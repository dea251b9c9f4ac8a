// What the 50-move rule makes of a win or a loss from tables that have no move limit.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "morris/database.hpp"

namespace morris {

/// The rule can only turn a win or a loss into a draw.
enum class FiftyMoves : std::uint8_t {
  /// It cannot matter: the value is a draw, the game has a limit of its own, or the clock and the plies
  /// together stay within the rule.
  safe,
  /// They may pass it, and the tables at hand cannot tell what follows.
  unknown,
  /// They may pass it, but the outcome is the same.
  holds,
  draws,
};

/// `value` is the position's. This asks the tables of the 50-move rule, if they lie beside the database's.
FiftyMoves fifty_moves_of(const Database& database, const Position& position, const Value& value);
/// `value` is the move's, for the side that makes it.
FiftyMoves fifty_moves_of(const Database& database, const Position& position, Move move, const Value& value);

/// The outcome under the rule. Empty if that is unknown.
constexpr std::optional<Outcome> under(FiftyMoves rule, Outcome outcome) {
  if (rule == FiftyMoves::unknown) return std::nullopt;
  return rule == FiftyMoves::draws ? Outcome::draw : outcome;
}

/// To follow a value: ", unless the 50-move rule draws it". Empty where the value stands.
std::string_view describe(FiftyMoves rule);

}  // namespace morris
