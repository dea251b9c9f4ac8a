// The rules of a game, in words.
#include <fmt/format.h>

#include <algorithm>

#include "morris/board.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

std::string describe_captures(const Rules& rules) {
  std::string text = "Three in a line make a mill, which takes ";
  if (rules.take_from_mills) {
    text += "any enemy piece, even one in a mill.";
  } else {
    text += "an enemy piece that is in no mill";
    if (rules.all_in_mills == AllInMills::take_any) text += ", or any if all are.";
    if (rules.all_in_mills == AllInMills::take_none) text += ", and may not be closed if there is none.";
    if (rules.all_in_mills == AllInMills::no_capture) text += ", or nothing if there is none.";
  }
  if (rules.double_mill_takes_two) text += " Two mills at once take two pieces.";
  return text + " A side with two pieces left loses.";
}

}  // namespace

std::string describe(const Game& game) {
  const int limit = rules_of(game).move_limit;
  return limit == 0 ? game.title()
                    : fmt::format("{} with a move limit of {}", game.title(), describe_plies(limit));
}

std::string describe_rules(const Game& game) {
  const Rules& rules = rules_of(game);
  const auto mills = std::ranges::count_if(lines(game), [](const Line& line) { return line.size() == 3; });
  const bool always_flies = rules.flying >= rules.pieces;
  std::string text = fmt::format(
      "{} points, {} lines of three, {} pieces each. {} {}.", game.point_count(), mills, rules.pieces,
      rules.move_with_hand ? "Each turn, place a piece or" : "Place all the pieces, and then",
      always_flies ? "move one to any empty point" : "slide one along a line to the next point");
  if (rules.flying > 0 && !always_flies)
    text += fmt::format(" A side with {} pieces left flies to any empty point.", rules.flying);
  text += rules.row_wins ? " Three in a line win." : ' ' + describe_captures(rules);
  text += rules.blocked_draws ? " A side that cannot move draws." : " A side that cannot move loses.";
  if (rules.full_board_draws) text += " A full board is a draw.";
  if (rules.move_limit != 0)
    text += fmt::format(" The game is drawn after {} without a capture or a placement.",
                        describe_plies(rules.move_limit));
  return text;
}

std::string caveat_of(const Game& game) {
  if (rules_of(game).all_in_mills != AllInMills::take_none) return "";
  return R"(Under "all-in-mills": "take-none", a move that closes a mill is forbidden while there is nothing to take. )"
         R"(For the common rule, by which that move is played and takes nothing, write "no-capture".)";
}

}  // namespace morris
