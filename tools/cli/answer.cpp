#include "tools/cli/answer.hpp"

#include <fmt/format.h>

#include <set>

#include "morris/notation.hpp"
#include "solver/notation/move_text.hpp"
#include "solver/notation/position_text.hpp"

namespace morris {
namespace {

void append_move_json(std::string& json, const Game& game, Move move) {
  json += '"';
  append_text(json, game, move);
  json += '"';
}

}  // namespace

PerfectLine perfect_line(const Database& database, Position position) {
  using Stop = PerfectLine::Stop;
  std::vector<Move> moves;
  for (std::set<Position> seen; seen.insert(position).second;) {
    const Answer answer = database.query(position);
    if (answer.moves.empty()) return {moves, Stop::game_over};
    if (!answer.progress) return {moves, Stop::no_depths};
    if (answer.value.outcome == Outcome::draw && moves.size() == max_drawn_line)
      return {moves, Stop::long_enough};
    position = database.game().play(position, moves.emplace_back(answer.moves.front().move));
  }
  return {moves, Stop::repetition};
}

std::string json_string(std::string_view text) {
  const std::string utf8 = to_utf8(text);
  std::string json = "\"";
  for (std::string_view rest = utf8; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t code = take_character(rest).value_or(0);
    const bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    if (code < ' ' || (code >= 0x7F && code < 0xA0) || reorders_text) {
      json += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
      if (code == '"' || code == '\\') json += '\\';
      json += before.substr(0, before.size() - rest.size());
    }
  }
  return json + '"';
}

void append_value_json(std::string& json, const Value& value) {
  json.append(R"("value": ")").append(to_text(value.outcome)).append(R"(", "plies": )");
  json += value.plies ? fmt::format_int(*value.plies).c_str() : "null";
}

std::string moves_json(const Game& game, const std::vector<Move>& moves) {
  std::string json = "[";
  for (const Move move : moves) {
    if (json.size() > 1) json += ", ";
    append_move_json(json, game, move);
  }
  return json + ']';
}

std::string answer_json(const Game& game, const Position& position, const Answer& answer,
                        std::string_view more_members) {
  std::string json;
  json.reserve(256 + 56 * answer.moves.size() + more_members.size());
  json += R"({"position": ")";
  append_text(json, game, position);
  json += "\", ";
  append_value_json(json, answer.value);
  json += R"(, "best": )";
  if (answer.moves.empty()) {
    json += "null";
  } else {
    append_move_json(json, game, answer.moves.front().move);
  }
  if (!answer.progress) json += R"(, "progress": false)";
  json += R"(, "moves": [)";
  for (const ScoredMove& scored : answer.moves) {
    json += &scored == answer.moves.data() ? R"({"move": )" : R"(, {"move": )";
    append_move_json(json, game, scored.move);
    json += ", ";
    append_value_json(json, scored.value);
    json += '}';
  }
  json.append("]").append(more_members) += '}';
  return json;
}

}  // namespace morris
