#include "play/notation/others/numbered_points.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "play/notation/standard_board.hpp"

namespace morris {
namespace {

constexpr int first_number(Notation notation) { return notation == Notation::playok ? 1 : 0; }

}  // namespace

Point numbered_point(const Game& game, std::string_view number, Notation notation) {
  if (!has_standard_points(game))
    throw InputError(fmt::format("{} is not a point: this board's points have names, not numbers", number));
  const int first = first_number(notation);
  const int index = to_number(number).value_or(-1) - first;
  if (index < 0 || index >= max_points) {
    throw ReadError(fmt::format("this board has no point {}: the numbers run from {} to {}", number, first,
                                first + max_points - 1),
                    any_notation());
  }
  return named_point(game, reading_order.at(static_cast<std::size_t>(index)));
}

std::optional<Spelling> take_removal(const Game& game, std::string_view& chars) {
  const std::string_view word = chars.substr(0, chars.find_first_not_of("0123456789", 1));
  if (word.size() < 2 || word[0] != 'r' || !has_standard_points(game)) return std::nullopt;
  chars.remove_prefix(word.size());
  return Spelling{.take = std::string(word.substr(1))};
}

std::optional<Spelling> take_action_words(std::string_view& chars) {
  std::string_view rest = chars;
  const bool places = skip(rest, "point ");
  if (!places && !skip(rest, "move ")) return std::nullopt;
  std::optional<Spelling> action = take_move(rest);
  if (!action || !action->is_numbered() || !action->take.empty() || action->from.empty() != places)
    return std::nullopt;
  chars = rest;
  return action;
}

bool opens_action_list(std::string_view chars) {
  if (!skip(chars, "[")) return false;
  chars = trim(chars, " '\"");
  const std::optional<Spelling> first = take_move(chars);
  return first ? first->is_numbered() : take_action_words(chars).has_value();
}

Move resolve_action(const Game& game, const Position& position, const Spelling& action) {
  constexpr int action_count = max_points + max_points * max_points;
  const int number = to_number(action.to).value_or(0);
  if (number >= action_count) {
    throw ReadError(fmt::format("there is no action {}: they run from 0 to {}", number, action_count - 1),
                    any_notation());
  }
  const auto point = [&](const std::string& text) { return numbered_point(game, text, Notation::openspiel); };
  if (!action.from.empty()) return {point(action.from), point(action.to)};
  if (number >= max_points)
    return {point(std::to_string(number / max_points - 1)), point(std::to_string(number % max_points))};
  return position.capture_pending() ? Move{.take = point(action.to)} : Move{.to = point(action.to)};
}

std::string to_numbered_text(const Game& game, Move move, Notation notation) {
  const auto number = [&](Point point) {
    return std::ranges::find(reading_order, game.point_name(point)) - reading_order.begin() +
           first_number(notation);
  };
  if (notation == Notation::openspiel) {
    const Move turn = move.sorted();
    std::vector<std::ptrdiff_t> actions;
    if (turn.to != no_point)
      actions.push_back(number(turn.to) + (turn.from == no_point ? 0 : max_points * (1 + number(turn.from))));
    for (const Point take : {turn.take, turn.second_take}) {
      if (take != no_point) actions.push_back(number(take));
    }
    return fmt::format("{}", fmt::join(actions, " "));
  }
  return spell(
      move, notation == Notation::playok ? 'x' : 'r',
      [&](Point point) { return std::to_string(number(point)); }, number);
}

}  // namespace morris
