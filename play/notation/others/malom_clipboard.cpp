// Malom's clipboard: 38 fields, separated by commas.
#include <fmt/format.h>

#include <algorithm>

#include "play/notation/others/positions.hpp"
#include "play/notation/standard_board.hpp"
#include "solver/game/malom_points.hpp"

namespace morris {
namespace {

constexpr std::string_view malom_separators = " ,;\"";

/// The places of the fields that follow the points. The others do not affect a value.
constexpr std::size_t turn_field = 24;
constexpr std::size_t white_placed_field = 28;
constexpr std::size_t black_placed_field = 29;
constexpr std::size_t capture_field = 32;
constexpr std::size_t clock_field = 34;
constexpr std::size_t field_count = 38;

bool is_malom_point(std::string_view field) { return field == "-1" || field == "0" || field == "1"; }

}  // namespace

bool looks_like_malom_clipboard(std::string_view chars) {
  if (!chars.starts_with("-1") && !chars.starts_with('0') && !chars.starts_with('1')) return false;
  const std::vector<std::string_view> fields = split(chars, malom_separators);
  const auto points = std::ranges::find_if_not(fields, is_malom_point) - fields.begin();
  return points >= max_points || (points > 0 && fields.back().starts_with("malom"));
}

Position parse_malom_clipboard(const Game& game, std::string_view chars) {
  require_standard_points(game, "Malom's clipboard");
  const std::vector<std::string_view> fields = split(chars, malom_separators);
  if (fields.size() != field_count || fields.back() != "malom2") {
    throw InputError(
        fmt::format("Malom's clipboard has {} fields and ends in 'malom2'; this has {} and ends in {}",
                    field_count, fields.size(), in_quotes(fields.back())));
  }
  const auto check = [&](std::size_t field, bool good, std::string_view expected) {
    if (good) return;
    throw InputError(fmt::format("field {} of Malom's clipboard is {}, but must be {}", field + 1,
                                 in_quotes(fields[field]), expected));
  };
  std::string board;
  for (std::size_t point = 0; point < max_points; ++point) {
    check(point, is_malom_point(fields[point]), "-1, 0 or 1");
    board += fields[point][0];
  }
  const std::string_view turn = fields[turn_field];
  const std::string_view capture = fields[capture_field];
  check(turn_field, turn == "0" || turn == "1", "the side to move, 0 or 1");
  check(capture_field, capture == "true" || capture == "false", "True or False");
  const int clock = to_number(fields[clock_field]).value_or(-1);
  check(clock_field, clock >= 0, "the clock, a number of plies");
  return game.position(Setup{.black = points_marked(game, malom_points, board, '1'),
                             .white = points_marked(game, malom_points, board, '0'),
                             .black_hand = hand_after(game, Color::black, fields[black_placed_field]),
                             .white_hand = hand_after(game, Color::white, fields[white_placed_field]),
                             .turn = turn == "0" ? Color::white : Color::black,
                             .captures_pending = capture == "true" ? 1 : 0,
                             .clock = clock});
}

}  // namespace morris
