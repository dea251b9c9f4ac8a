#include "tools/server/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "morris/notation.hpp"
#include "solver/game/definition.hpp"
#include "tools/cli/answer.hpp"

namespace morris {
namespace {

std::string array_json(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string line_json(const Game& game, const Line& line) {
  std::vector<std::string> names;
  for (const Point point : line) names.push_back(json_string(game.point_name(point)));
  return array_json(names);
}

Line in_name_order(const Game& game, Bitboard set) {
  Line points;
  for (const Point point : Points(set)) points.push_back(point);
  std::ranges::sort(points, {}, [&](Point point) { return game.point_name(point); });
  return points;
}

const char* phase_of(const Rules& rules, const Position& position) {
  const Subspace pieces = position.subspace();
  if (position.capture_pending()) return "capturing";
  if (rules.flies(pieces.mover, pieces.mover_hand)) return "flying";
  if (pieces.mover_hand == 0) return "moving";
  return rules.may_move(pieces.mover_hand) ? "placing-or-moving" : "placing";
}

std::string closed_json(const Game& game, const Position& position, Move last) {
  if (last.to == no_point) return "[]";
  const Bitboard own = position.capture_pending() ? position.sides().mover : position.sides().other;
  std::vector<std::string> mills;
  for (const Line& line : game.definition().board.lines()) {
    const auto held = std::ranges::count_if(line, [&](Point point) { return contains(own, bit(point)); });
    if (held == 3 && std::ranges::count(line, last.to) != 0) mills.push_back(line_json(game, line));
  }
  return array_json(mills);
}

const char* cause_name(Ending::Cause cause) {
  switch (cause) {
    case Ending::Cause::two_pieces: return "two-pieces";
    case Ending::Cause::row: return "row";
    case Ending::Cause::blocked: return "blocked";
    case Ending::Cause::full_board: break;
  }
  return "full-board";
}

std::string result_json(const Game& game, const Position& position, bool repeated) {
  const std::optional<Ending> ending = game.ending(position);
  if (!ending) return repeated ? R"({"winner": null, "cause": "repetition"})" : "null";
  return fmt::format(R"({{"winner": {}, "cause": "{}"}})",
                     ending->outcome == Outcome::loss ? json_string(to_text(~position.turn())) : "null",
                     cause_name(ending->cause));
}

}  // namespace

std::string game_json(const Game& game) {
  const Board& board = game.definition().board;
  const Rules& rules = game.definition().rules;
  std::vector<std::string> points;
  for (const Point point : Points(board.all())) {
    points.push_back(fmt::format(R"({{"name": "{}", "x": {}, "y": {}}})", board.name(point),
                                 board.file(point), board.rank(point)));
  }
  std::vector<std::string> lines;
  for (const Line& line : board.lines()) lines.push_back(line_json(game, line));
  return fmt::format(
      R"({{"name": "{}", "title": {}, "built_in": {}, "points": {}, "lines": {}, "rules": {{"pieces": {}, )"
      R"("row": "{}", "flying": {}, "all-in-mills": "{}", "blocked": "{}", "full-board": "{}", )"
      R"("move-with-hand": {}}}}})",
      game.name(), json_string(game.title()), game.definition().built_in, array_json(points),
      array_json(lines), rules.pieces, rules.row_wins ? "wins" : "captures", rules.flying,
      rules.take_from_mills ? "take-any" : "take-none", rules.blocked_draws ? "draws" : "loses",
      rules.full_board_draws ? "draws" : "blocks", rules.move_with_hand);
}

std::string state_json(const Game& game, const Position& position, Move last, bool repeated) {
  return fmt::format(
      R"({{"position": "{}", "black": {}, "white": {}, "black_hand": {}, "white_hand": {}, "turn": "{}", )"
      R"("phase": "{}", "closed": {}, "moves": {}, "result": {}}})",
      to_text(game, position), line_json(game, in_name_order(game, position.pieces(Color::black))),
      line_json(game, in_name_order(game, position.pieces(Color::white))), position.hand(Color::black),
      position.hand(Color::white), to_text(position.turn()), phase_of(game.definition().rules, position),
      closed_json(game, position, last), repeated ? "[]" : moves_json(game, game.moves(position)),
      result_json(game, position, repeated));
}

std::string record_json(const Game& game, const Record& record) {
  std::vector<Move> moves;
  std::vector<std::string> notes;
  for (const RecordedMove& played : record.moves) {
    moves.push_back(played.move);
    notes.push_back(json_string(played.notes));
  }
  std::vector<std::string> tags;
  for (const auto& [name, value] : std::map(record.tags.begin(), record.tags.end())) {
    tags.push_back(fmt::format("{}: {}", json_string(name), json_string(value)));
  }
  return fmt::format(R"({{"position": "{}", "moves": {}, "tags": {{{}}}, "notes": {}}})",
                     to_text(game, record.start), moves_json(game, moves), fmt::join(tags, ", "),
                     array_json(notes));
}

}  // namespace morris
