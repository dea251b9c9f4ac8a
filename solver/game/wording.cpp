// The words for colours, values and sizes, which the library's own messages use too.
#include <fmt/format.h>

#include <cmath>

#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

/// What follows an outcome and its plies. The very next ply may be a placement, so it is not called a
/// capture.
std::string qualifiers(const Value& value) {
  if (value.to_capture > 1) return fmt::format(", {} plies to capture", *value.to_capture);
  const std::string_view rule = describe(value.fifty_moves);
  return rule.empty() ? "" : fmt::format(", {}", rule);
}

std::string rank_clause(const Value& value, Color side) {
  return value.rank ? "; " + describe(*value.rank, side) : "";
}

}  // namespace

std::string_view version() { return MORRIS_VERSION; }

std::string_view to_text(Color color) { return color == Color::black ? "black" : "white"; }

std::string_view to_text(Outcome outcome) {
  if (outcome == Outcome::draw) return "draw";
  return outcome == Outcome::win ? "win" : "loss";
}

std::string to_text(const Termination& termination) {
  // In the order of the causes. {0} is the side.
  constexpr std::array causes = {"{0} has two pieces left",
                                 "three in a row",
                                 "{0} cannot move",
                                 "the board is full",
                                 "the same position came a third time",
                                 "{0} resigned",
                                 "the move limit was reached",
                                 "the players agreed"};
  const std::string cause = fmt::format(fmt::runtime(causes.at(static_cast<std::size_t>(termination.cause))),
                                        describe(termination.side));
  const std::optional<Color> winner = termination.winner();
  return winner ? fmt::format("{} wins: {}", describe(*winner), cause) : "A draw: " + cause;
}

std::string_view describe(Color color) { return color == Color::black ? "Black" : "White"; }

std::string describe(const Value& value) {
  return fmt::format("{}{}{}", to_text(value.outcome), value.plies ? fmt::format(" in {}", *value.plies) : "",
                     qualifiers(value));
}

std::string describe_move(const Value& value, Color mover) {
  return describe(value) + rank_clause(value, mover);
}

std::string describe(const Value& value, Color mover) {
  if (value.outcome == Outcome::draw) return "a draw" + rank_clause(value, mover);
  return fmt::format("{} wins{}{}", describe(value.outcome == Outcome::win ? mover : ~mover),
                     value.plies ? " in " + describe_plies(*value.plies) : "", qualifiers(value));
}

std::string describe(const Rank& rank, Color side) {
  if (rank.number == 0) return "best play ends level";
  const Rank better = rank.number > 0 ? rank : -rank;
  return fmt::format("{} can force {} pieces against {}", describe(rank.number > 0 ? side : ~side),
                     better.own, better.other);
}

std::string_view describe(FiftyMoves rule) {
  if (rule == FiftyMoves::unknown) return "unless the 50-move rule draws it";
  return rule == FiftyMoves::draws ? "but a draw under the 50-move rule" : "";
}

std::string describe(const Try& tried) {
  if (tried.replies == 0) return "it ends the game";
  if (tried.losing_replies == 0) return "no reply loses";
  return fmt::format("{} of {} replies {}", tried.losing_replies, tried.replies,
                     tried.losing_replies == 1 ? "loses" : "lose");
}

std::string reason_for(const std::optional<Try>& tried) {
  return tried && tried->losing_replies > 0 ? ", to which " + describe(*tried) : "";
}

std::string describe_turn(const Game& game, const Position& position) {
  constexpr std::array tasks = {"move", "take a piece", "take two pieces"};
  std::string text =
      fmt::format("{} to {}.", describe(position.turn()), tasks.at(position.captures_pending()));
  const int black = position.hand(Color::black);
  const int white = position.hand(Color::white);
  if (black + white > 0) text += fmt::format(" In hand: Black {}, White {}.", black, white);
  const Rules& rules = rules_of(game);
  if (rules.move_limit != 0 && (position.clock() > 0 || rules.may_move(position.hand(position.turn()))))
    text += fmt::format(" Clock: {} of {}.", position.clock(), rules.move_limit);
  return text;
}

std::string describe_plies(int plies) { return fmt::format("{} {}", plies, plies == 1 ? "ply" : "plies"); }

std::string describe_duration(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const long long whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string describe_bytes(std::uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  auto size = static_cast<double>(bytes);
  for (const char* unit : {"kB", "MB", "GB"}) {
    size /= 1000;
    if (size < 999.5) return fmt::format("{:.{}f} {}", size, size < 99.95 ? 1 : 0, unit);
  }
  return fmt::format("{:.1f} TB", size / 1000);
}

}  // namespace morris
