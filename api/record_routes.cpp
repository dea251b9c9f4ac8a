// The routes that read, judge and write game records.
#include <fmt/format.h>

#include <sstream>

#include "api/body.hpp"
#include "api/routes.hpp"
#include "api/tree.hpp"
#include "morris/files.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"

namespace morris::api {
namespace {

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
  if (with_tree)
    fields.update(
        json::object("number", GameTree(record.start).next_number(), "tree", tree_json(game, record)));
  return fields;
}

RecordOptions reading_options(const Request& request) {
  RecordOptions options{.first = request.color("first")};
  if (const auto notation = request.text("notation")) options.notation = parse_notation(*notation);
  return options;
}

/// The game of a body that gives a text, a line or a tree. `to_judge` has a tree's tags checked too.
Record record_in(const Request& request, bool to_judge) {
  const Game& game = request.game();
  const Json parsed = parse_body(request.body());
  const Fields body(parsed, "the body", {"position", "moves", "text", "tree"});
  if (body.has("text") ? parsed.size() > 1 : body.has("moves") && body.has("tree"))
    throw InputError("give either 'text', or 'position' with 'moves' or 'tree'");
  if (body.has("text")) return parse_record(game, body.text("text"), reading_options(request));
  const Position start = start_of(game, body);
  if (body.has("tree")) {
    Record record = record_of_tree(game, start, body);
    // Tags may name other rules or another start, which only the reader of PGN refuses.
    return to_judge ? parse_record(game, to_pgn(game, record)) : record;
  }
  Record record{replay(game, start, body.texts("moves")).tree()};
  // As in a text without numbers, the first move is "1." whichever colour makes it.
  for (int ply = 0; start.move_number() == 1 && ply < std::ssize(record.moves); ++ply)
    record.moves[ply].number = fmt::format("{}{}", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
  return record;
}

/// Adds the library's `words` to each move in a judgement's JSON.
void add_judgement_words(Json& fields, const Game& game, const Record& record, const Judgement& judgement) {
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
    const JudgedMove& judged = judgement.moves.at(index);
    Json& words = fields["moves"][index]["words"];
    words["value"] = describe_value(record, record.moves[index], judged);
    if (const std::string mistake = describe_mistake(game, record, judged); !mistake.empty())
      words["mistake"] = mistake;
  }
}

}  // namespace

std::string post_analyze(Request& request) {
  request.before_costly_work();
  const Game& game = request.game();
  const Record record = record_in(request, true);
  const Judgement judgement = judge(request.tables(), record, Judging::better_moves, request.job());
  Json fields = json::judgement_fields(game, record, judgement, verdict(game, record, judgement));
  if (request.flag("words")) add_judgement_words(fields, game, record, judgement);
  fields["missing"] = nullptr;
  if (judgement.missing && judgement.missing_for) {
    request.tables_for(*judgement.missing_for);
    fields["missing"] = json::fault_fields(request.fault(*judgement.missing));
  }
  return json::dump_spaced(fields);
}

std::string post_pgn(Request& request) {
  request.before_costly_work();
  const bool annotate = request.flag("annotate");
  const Record record = record_in(request, annotate);
  if (!annotate) return json::dump_spaced(json::object("pgn", to_pgn(request.game(), record)));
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
