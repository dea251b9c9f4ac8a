#include "play/notation/others/openspiel.hpp"

#include <fmt/format.h>

#include "play/notation/others/numbered_points.hpp"

namespace morris {
namespace {

constexpr int action_count = max_points + max_points * max_points;

}  // namespace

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

}  // namespace morris
