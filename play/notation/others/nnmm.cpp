// A line of the NNMM data set (Galassi and others): the board, four counts, and perhaps a move.
#include <fmt/format.h>

#include <algorithm>

#include "play/notation/others/positions.hpp"
#include "play/notation/standard_board.hpp"
#include "solver/game/bits.hpp"

namespace morris {
namespace {

/// The marks for the mover's piece, the enemy's piece, and an empty point.
constexpr std::string_view nnmm_marks = "meo";
/// The digits after the board give the two hands, and then the pieces on the board; the mover's first.
constexpr std::size_t count_digits = 4;

}  // namespace

bool looks_like_nnmm(std::string_view chars) {
  return chars.size() >= max_points - 4 && chars.find_first_not_of(nnmm_marks) >= max_points - 4;
}

Position parse_nnmm(const Game& game, std::string_view chars) {
  require_standard_points(game, "the NNMM data set");
  const std::string_view state = chars.substr(0, chars.find('-'));
  const std::string_view move = chars.substr(state.size());
  if (state.size() != max_points + count_digits || state.find_first_not_of(nnmm_marks) != max_points ||
      !std::ranges::all_of(state.substr(max_points), is_digit) || move.size() > sizeof("-a1a4d7")) {
    throw InputError(
        "a line of the NNMM data set has 24 of M, E and O, then four digits, and perhaps '-' and a move");
  }
  const auto digit = [&](std::size_t place) { return state[max_points + place] - '0'; };
  const Sides sides{points_marked(game, reading_order, state, 'm'),
                    points_marked(game, reading_order, state, 'e'), digit(0), digit(1)};
  if (digit(2) != count(sides.mover) || digit(3) != count(sides.other)) {
    throw InputError(
        fmt::format("the counts do not match the board: the line says {} and {}, and shows {} and {}",
                    digit(2), digit(3), count(sides.mover), count(sides.other)));
  }
  // The data set has no colours.
  return game.position(sides, Color::white);
}

}  // namespace morris
