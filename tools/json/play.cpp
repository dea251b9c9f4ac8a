// Games, positions in play and records, as the page needs them.
#include <algorithm>
#include <array>

#include "morris/board.hpp"
#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "tools/cli/verify_report.hpp"
#include "tools/json/value.hpp"

namespace morris::json {
namespace {

// In the order of `Phase`, and of `MatchResult::Cause`.
constexpr std::array phase_names = {"placing", "placing-or-moving", "moving", "flying", "capturing"};
constexpr std::array cause_names = {"two-pieces", "row",         "blocked",   "full-board",
                                    "repetition", "resignation", "move-limit"};

std::vector<std::string> names_of(const Game& game, const std::vector<Point>& points) {
  std::vector<std::string> names(points.size());
  std::ranges::transform(points, names.begin(), [&](Point point) { return game.point_name(point); });
  return names;
}

Json pieces_of(const Game& game, const Position& position, Color color) {
  std::vector<std::string> names = names_of(game, points_in(position.pieces(color)));
  std::ranges::sort(names);
  return names;
}

Json mills_closed(const Game& game, const State& state) {
  const Sides& sides = state.position.sides();
  const Bitboard own = state.position.capture_pending() ? sides.mover : sides.other;
  Json mills = Json::array();
  for (const Line& line : lines(game)) {
    const auto held = std::ranges::count_if(line, [&](Point point) { return (own & bit(point)) != 0; });
    if (held == 3 && std::ranges::count(line, to_turn(state.last).to) != 0)
      mills.push_back(names_of(game, line));
  }
  return mills;
}

Json result_json(const MatchResult& result) {
  return {{"winner", result.winner ? Json(to_text(*result.winner)) : Json()},
          {"cause", cause_names.at(static_cast<std::size_t>(result.cause))}};
}

Json state_json(const Game& game, const State& state) {
  const Position& position = state.position;
  return {{"position", to_text(game, position)},
          {"black", pieces_of(game, position, Color::black)},
          {"white", pieces_of(game, position, Color::white)},
          {"black_hand", position.hand(Color::black)},
          {"white_hand", position.hand(Color::white)},
          {"turn", to_text(position.turn())},
          {"clock", position.clock()},
          {"captures_pending", position.captures_pending()},
          {"phase", phase_names.at(static_cast<std::size_t>(phase_of(game, position)))},
          {"closed", mills_closed(game, state)},
          {"moves", state.result ? Json::array() : to_json(game, game.moves(position))},
          {"result", state.result ? result_json(*state.result) : Json()}};
}

Json rules_json(const Rules& rules) {
  Json keys = {{"pieces", rules.pieces},
               {"row", rules.row_wins ? "wins" : "captures"},
               {"flying", rules.flying},
               {"all-in-mills", all_in_mills_names.at(static_cast<std::size_t>(rules.all_in_mills))},
               {"blocked", rules.blocked_draws ? "draws" : "loses"},
               {"full-board", rules.full_board_draws ? "draws" : "blocks"},
               {"move-with-hand", rules.move_with_hand},
               {"take-from-mills", rules.take_from_mills},
               {"double-mill", rules.double_mill_takes_two ? "takes-two" : "takes-one"}};
  if (rules.move_limit != 0) keys["move-limit"] = rules.move_limit;
  return keys;
}

Json game_json(const Game& game) {
  Json fields = {{"name", game.name()}, {"title", game.title()}, {"built_in", is_built_in(game)}};
  for (int point = 0; point < game.point_count(); ++point) {
    const Coordinates place = coordinates(game, point);
    fields["points"].push_back(Json{{"name", game.point_name(point)}, {"x", place.x}, {"y", place.y}});
  }
  for (const Line& line : lines(game)) fields["lines"].push_back(names_of(game, line));
  fields["fingerprint"] = hash_digits(fingerprint(game));
  fields["rules"] = rules_json(rules_of(game));
  return fields;
}

Json record_json(const Game& game, const Record& record) {
  Json fields = {{"position", to_text(game, record.start)},
                 {"moves", Json::array()},
                 {"tags", std::map(record.tags.begin(), record.tags.end())},
                 {"notes", Json::array()}};
  if (record.notation != Notation::named) fields.update(reading_fields(record));
  for (const RecordedMove& played : record.moves) {
    fields["moves"].push_back(to_text(game, played.move));
    fields["notes"].push_back(played.notes);
  }
  return fields;
}

}  // namespace

std::string games(const std::vector<Game>& games) {
  Json fields = {{"default", games.front().name()}};
  for (const Game& game : games) fields["games"].push_back(game_json(game));
  return dump_spaced(fields);
}

std::string chosen_move(const Game& game, Move move) { return dump_spaced({{"move", to_text(game, move)}}); }

std::string states(const Game& game, std::span<const State> states) {
  Json fields;
  for (const State& state : states) fields["states"].push_back(state_json(game, state));
  return dump_spaced(fields);
}

std::string records(const Game& game, std::span<const std::variant<Record, Fault>> records) {
  Json fields;
  for (const auto& read : records) {
    const Record* record = std::get_if<Record>(&read);
    fields["games"].push_back(record != nullptr ? record_json(game, *record)
                                                : to_json(std::get<Fault>(read)));
  }
  return dump_spaced(fields);
}

}  // namespace morris::json
