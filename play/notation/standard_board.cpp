#include "play/notation/standard_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/rules.hpp"
#include "play/notation/move_text.hpp"

namespace morris {

bool has_standard_points(const Game& game) {
  return std::ranges::all_of(reading_order, [&](auto name) { return game.find_point(name).has_value(); });
}

void require_standard_points(const Game& game, std::string_view form) {
  if (has_standard_points(game)) return;
  throw InputError(fmt::format("{} describes the 24 points of Nine Men's Morris, not the board of {}", form,
                               game.title()));
}

Bitboard points_marked(const Game& game, const PointOrder& order, std::string_view board, char mark) {
  Bitboard points = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (board.at(i) == mark) points |= bit(named_point(game, order.at(i)));
  }
  return points;
}

std::string with_plain_dots(std::string_view board) {
  std::string plain;
  for (const char c : board) plain += c == FoldedText::ellipsis ? "..." : std::string(1, c);
  return plain;
}

int hand_after(const Game& game, Color color, std::string_view placed) {
  const int pieces = rules_of(game).pieces;
  const int number = to_number(placed).value_or(-1);
  if (number >= 0 && number <= pieces) return pieces - number;
  throw InputError(fmt::format("{} places from 0 to {} pieces in {}, not {}", describe(color), pieces,
                               game.title(), in_quotes(placed)));
}

}  // namespace morris
