// The routes that read, judge and write game records.
#include <fmt/format.h>

#include <sstream>

#include "api/body.hpp"
#include "api/routes.hpp"
#include "api/words.hpp"
#include "morris/files.hpp"
#include "morris/notation.hpp"

namespace morris::api {
namespace {

using json::Json;

Json variation_json(const Game& game, const GameTree& line) {
  Json steps = Json::array();
  for (const RecordedMove& played : line.moves) {
    std::vector<Note> notes;
    Json others = Json::array();
    Json faults = Json::array();
    for (const Note& note : played.notes) {
      if (const auto* other = std::get_if<GameTree>(&note)) {
        others.push_back(variation_json(game, *other));
        continue;
      }
      notes.push_back(note);
      if (const auto* kept = std::get_if<Parenthesis>(&note); kept != nullptr && !kept->fault.empty())
        faults.push_back(json::object("text", kept->text, "error", kept->fault));
    }
    steps.push_back(json::object("move", to_text(game, played.move), "number", played.number, "notes",
                                 to_text(game, notes), "alternatives", std::move(others), "faults",
                                 std::move(faults)));
  }
  return json::object("notes", to_text(game, line.notes), "steps", std::move(steps));
}

Json tree_json(const Game& game, const Record& record) {
  const Record tree = without_annotations(in_export_format(game, record));
  Json tags = Json::array();
  for (const auto& [name, value] : tree.tags) tags.push_back(Json::array({name, value}));
  Json doubts = Json::array();
  for (const auto& [text, choices] : doubts_about(game, record)) {
    for (const auto& [option, value] : choices.empty() ? std::vector<Advice>(1) : choices)
      doubts.push_back(json::object("text", text, "option", option, "value", value));
  }
  return json::object("title", record.title, "tags", std::move(tags), "result", tree.result, "played",
                      variation_json(game, tree), "doubts", std::move(doubts));
}

Json record_json(const Game& game, const Record& record, bool with_tree) {
  Json fields = {
      {"position", to_text(game, record.start)},
      {"fen", has_standard_points(game) && !record.first_assumed ? Json(to_fen(game, record.start)) : Json()},
      {"moves", Json::array()},
      {"tags", json::tags_json(record)},
      {"notes", Json::array()}};
  fields.update(json::reading_fields(record));
  for (const RecordedMove& played : record.moves) {
    fields["moves"].push_back(to_text(game, played.move));
    fields["notes"].push_back(to_text(game, played.notes));
  }
  if (with_tree) fields["tree"] = tree_json(game, record);
  return fields;
}

RecordOptions reading_options(const Request& request) {
  RecordOptions options{.first = request.color("first")};
  if (const auto notation = request.text("notation")) options.notation = parse_notation(*notation);
  return options;
}

/// The game of a body that gives either a line or a text.
Record record_in(const Request& request) {
  const Game& game = request.game();
  const Json parsed = parse_body(request.body());
  const Fields body(parsed, "the body", {"position", "moves", "text"});
  if (body.has("text") && parsed.size() > 1)
    throw InputError("give either 'text', or 'position' and 'moves'");
  if (body.has("text")) return parse_record(game, body.text("text"), reading_options(request));
  const Position start = start_of(game, body);
  Record record{replay(game, start, body.texts("moves")).tree()};
  // As in a text without numbers, the first move is "1." whichever colour makes it.
  for (int ply = 0; start.move_number() == 1 && ply < std::ssize(record.moves); ++ply)
    record.moves[ply].number = fmt::format("{}{}", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
  return record;
}

}  // namespace

std::string post_analyze(Request& request) {
  request.before_costly_work();
  const Game& game = request.game();
  const Record record = record_in(request);
  const Judgement judgement = judge(request.tables(), record, Judging::better_moves, request.job());
  Json fields = json::judgement_fields(game, record, judgement, verdict(game, record, judgement));
  if (request.flag("words")) add_words(fields, game, record, judgement);
  fields["missing"] = nullptr;
  if (judgement.missing && judgement.missing_for) {
    request.tables_for(*judgement.missing_for);
    fields["missing"] = json::fault_fields(request.fault(*judgement.missing));
  }
  return json::dump_spaced(fields);
}

std::string post_pgn(Request& request) {
  request.before_costly_work();
  const Record record = record_in(request);
  if (!request.flag("annotate"))
    return json::dump_spaced(json::object("pgn", to_pgn(request.game(), record)));
  const Judgement judgement =
      judge(request.tables_for(record.start), record, Judging::better_moves, request.job());
  return json::dump_spaced(json::object("pgn", to_pgn(request.game(), record, judgement)));
}

std::string post_read(Request& request) {
  request.before_costly_work();
  const bool with_trees = request.flag("tree");
  std::istringstream text(Fields(parse_body(request.body()), "the body", {"text"}).text("text"));
  RecordReader reader(request.game(), text, reading_options(request));
  Json games = Json::array();
  while (games.size() <= max_games) {
    try {
      const std::optional<Record> record = reader.next();
      if (!record) break;
      games.push_back(record_json(request.game(), *record, with_trees));
    } catch (const AmbiguousNotation& error) {
      games.push_back(json::fault_fields(
          {.cause = error.what(), .readings = {error.readings().begin(), error.readings().end()}}));
    } catch (const RecordError& error) {
      games.push_back(json::fault_fields({.cause = error.what()}));
    }
  }
  if (games.empty()) throw InputError("the text holds no position and no game");
  if (games.size() > max_games) throw InputError(fmt::format("a text holds at most {} games", max_games));
  return json::dump_spaced(json::object("games", std::move(games)));
}

std::string post_decode(Request& request) {
  try {
    return json::dump_spaced(
        json::object("text", decode(request.body(), request.text("encoding").value_or(""))));
  } catch (const ReadError& error) {
    if (!error.advice()) throw;
    throw InputError(
        fmt::format("{} (try {}={})", error.what(), error.advice()->option, error.advice()->value));
  }
}

}  // namespace morris::api
