// The routes that answer from the tables, or say how to add to them.
#include <fmt/format.h>

#include <array>

#include "api/body.hpp"
#include "api/routes.hpp"
#include "morris/diagram.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"

namespace morris::api {
namespace {

/// A value without its rank and the 50-move rule, which have phrases of their own.
Value bare(const Value& value) { return {value.outcome, value.plies, value.to_capture}; }

Json value_words(const Request& request, const Value& value, Color mover) {
  Json words = json::object("value", describe(bare(value)));
  if (value.rank) words["rank"] = request.with_players_named(describe(*value.rank, mover));
  if (const std::string_view rule = describe(value.fifty_moves); !rule.empty()) words["fifty_moves"] = rule;
  return words;
}

/// Adds the library's `words` to an answer's JSON, and to that of each of its moves.
void add_answer_words(Json& fields, const Request& request, const Answer& answer, Color mover) {
  fields["words"] = value_words(request, answer.value, mover);
  fields["words"]["verdict"] = request.with_players_named(describe(bare(answer.value), mover));
  for (std::size_t index = 0; const auto& [move, value, tried] : answer.moves) {
    Json& words = fields["moves"][index++]["words"] = value_words(request, value, mover);
    words["badge"] = badge_text(value);
    if (tried) words["replies"] = describe(*tried);
  }
}

std::optional<RemedyText> remedy_for_perfect(Request& request) {
  const Position position = request.text("position") ? request.position() : request.game().start();
  try {
    check_perfect_play(request.tables_for(position), position);
    return std::nullopt;
  } catch (const MissingTable& error) {
    std::optional<RemedyText> remedy = request.fault(error).remedy;
    if (!remedy) throw;
    return remedy;
  }
}

std::optional<RemedyText> requested_remedy(Request& request) {
  enum Purpose : std::uint8_t { depths, ranks, fifty_moves, perfect };
  constexpr std::array<std::string_view, 4> purposes = {"depths", "ranks", "fifty-moves", "perfect"};
  const std::optional<std::size_t> purpose = request.choice("for", purposes);
  if (!purpose) throw InputError("the parameter 'for' is needed");
  if (purpose == perfect) return remedy_for_perfect(request);
  // No remedy would mean that the tables are there.
  if (!request.host().remedy) throw InputError("no tables can be added here");
  SolveOptions options{.depths = purpose == ranks ? Depths::none : Depths::all, .ranks = purpose == ranks};
  if (request.text("position")) options.positions = {request.position()};
  return request.host().remedy(request.tables(), options,
                               purpose == fifty_moves ? std::optional(fifty_move_rule) : std::nullopt);
}

}  // namespace

std::string get_query(Request& request) {
  const bool line = request.flag("line");
  const bool words = request.flag("words");
  const Detail detail = request.flag("tries") ? Detail::tries : Detail::full;
  const Position position = request.position();
  const Database& database = request.tables_for(position);
  const Answer answer = database.query(position, detail);
  json::AnswerExtras extras;
  if (line) extras.line = perfect_line(database, position, answer).moves;
  std::string text = json::answer(request.game(), position, answer, extras);
  if (!words) return text;
  // The parser is compiled anew for each type of input, and bodies come as views.
  Json fields = Json::parse(std::string_view(text));
  add_answer_words(fields, request, answer, position.turn());
  return json::dump_spaced(fields);
}

std::string get_diagram(Request& request) {
  const Position position = request.position();
  if (!request.flag("values")) return to_svg(request.game(), position);
  return to_svg(request.game(), position, request.tables_for(position).query(position, Detail::full));
}

std::string get_stats(Request& request) {
  request.before_costly_work();
  const Database& database = request.tables();
  Json subspaces = Json::array();
  for (const Subspace& subspace : solved_subspaces(database)) {
    subspaces.push_back(
        json::summary_fields(database, summarize(database, subspace), {.histogram = true, .examples = true}));
  }
  Json missing;
  if (const std::size_t all = database.game().subspaces().size(); subspaces.size() < all) {
    Fault fault{Exit::missing, fmt::format("{} of the {} subspaces of {} are not solved",
                                           all - subspaces.size(), all, database.game().title())};
    if (request.host().remedy) fault.remedy = request.host().remedy(database, {.depths = Depths::none}, {});
    missing = json::fault_fields(fault);
  }
  return json::dump(json::object("missing", std::move(missing), "subspaces", std::move(subspaces)));
}

std::string get_remedy(Request& request) {
  const std::optional<RemedyText> remedy = requested_remedy(request);
  return json::dump_spaced(json::object(
      "remedy", remedy ? json::object("command", remedy->command, "cost", remedy->cost) : Json()));
}

std::string get_puzzles(Request& request) {
  const auto plies = [&](std::string_view bound) -> std::optional<int> {
    const auto given = request.number(bound, 0, INT32_MAX);
    return given ? std::optional(static_cast<int>(*given)) : std::nullopt;
  };
  const PuzzleOptions options{
      .count = static_cast<std::size_t>(request.number("count", 1, max_puzzles).value_or(1)),
      .seed = request.number("seed", 0, UINT64_MAX).value_or(1),
      .kind = static_cast<PuzzleKind>(request.choice("kind", puzzle_kind_names).value_or(0)),
      .min_plies = plies("min_plies"),
      .max_plies = plies("max_plies")};
  Json puzzles = Json::array();
  for (const Puzzle& puzzle : find_puzzles(request.tables(), options, request.job()))
    puzzles.push_back(json::puzzle_fields(request.game(), puzzle));
  return json::dump_spaced(json::object("puzzles", std::move(puzzles)));
}

}  // namespace morris::api
