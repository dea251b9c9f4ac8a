// Games, positions in play and records, as the page needs them.
#include <algorithm>
#include <array>

#include "morris/board.hpp"
#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "tools/cli/reports/verify_report.hpp"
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
    if (held == 3 && std::ranges::count(line, state.last.to) != 0) mills.push_back(names_of(game, line));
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
          {"fen", has_standard_points(game) ? Json(to_fen(game, position)) : Json()},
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
  fields["has_ranks"] = !why_no_ranks(game);
  return fields;
}

Json variation_json(const Game& game, const Variation& line) {
  Json steps = Json::array();
  for (const Variation::Step& step : line.steps) {
    Json others = Json::array();
    for (const Variation& other : step.alternatives) others.push_back(variation_json(game, other));
    Json faults = Json::array();
    for (const auto& [text, cause] : step.faults) faults.push_back(object("text", text, "error", cause));
    steps.push_back(object("move", to_text(game, step.move), "number", step.number, "notes", step.notes,
                           "alternatives", std::move(others), "faults", std::move(faults)));
  }
  return object("notes", line.notes, "steps", std::move(steps));
}

Json tree_json(const Game& game, const Record& record) {
  const GameTree tree = tree_of(game, record);
  Json tags = Json::array();
  for (const auto& [name, value] : tree.tags) tags.push_back(Json::array({name, value}));
  Json doubts = Json::array();
  for (const auto& [text, choices] : doubts_about(game, record)) {
    for (const auto& [option, value] : choices.empty() ? std::vector<Advice>(1) : choices)
      doubts.push_back(object("text", text, "option", option, "value", value));
  }
  return object("title", record.title, "tags", std::move(tags), "result", tree.result, "played",
                variation_json(game, tree.played), "doubts", std::move(doubts));
}

Json record_json(const Game& game, const Record& record, bool with_tree) {
  Json fields = {
      {"position", to_text(game, record.start)},
      {"fen", has_standard_points(game) && !record.first_assumed ? Json(to_fen(game, record.start)) : Json()},
      {"moves", Json::array()},
      {"tags", tags_json(record)},
      {"notes", Json::array()}};
  fields.update(reading_fields(record));
  for (const RecordedMove& played : record.moves) {
    fields["moves"].push_back(to_text(game, played.move));
    fields["notes"].push_back(played.notes);
  }
  if (with_tree) fields["tree"] = tree_json(game, record);
  return fields;
}

}  // namespace

std::string games(const std::vector<Game>& games, bool for_guest) {
  Json fields = {{"default", games.front().name()}, {"guest", for_guest}, {"notations", notation_names}};
  for (const Game& game : games) fields["games"].push_back(game_json(game));
  return dump_spaced(fields);
}

std::string field(const char* name, std::string_view text) { return dump_spaced(object(name, text)); }

std::string remedy(const std::optional<RemedyText>& remedy) {
  return dump_spaced(
      object("remedy", remedy ? object("command", remedy->command, "cost", remedy->cost) : Json()));
}

std::string states(const Game& game, std::span<const State> states) {
  Json fields;
  for (const State& state : states) fields["states"].push_back(state_json(game, state));
  return dump_spaced(fields);
}

std::string records(const Game& game, std::span<const std::variant<Record, Fault>> records, bool trees) {
  Json fields;
  for (const auto& read : records) {
    const Record* record = std::get_if<Record>(&read);
    fields["games"].push_back(record != nullptr ? record_json(game, *record, trees)
                                                : to_json(std::get<Fault>(read)));
  }
  return dump_spaced(fields);
}

}  // namespace morris::json
