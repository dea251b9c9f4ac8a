#include "tools/serve/api.hpp"

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "morris/notation.hpp"
#include "tools/json/json.hpp"
#include "tools/json/request.hpp"

namespace morris {
namespace {

/// As they are now: a solve or a repair may have run since the last request.
const Database& tables_for(const Call& call, const Position& position) {
  call.asked.push_back(position);
  call.chosen.database.refresh();
  return call.chosen.database;
}

bool is_set(const Call& call, const std::string& parameter) {
  const std::string value = call.parameters.contains(parameter) ? call.parameters.at(parameter) : "false";
  if (value != "true" && value != "false")
    throw InputError(fmt::format("the parameter '{}' must be true or false", parameter));
  return value == "true";
}

std::string get_games(const Call& call) {
  std::vector<Game> games;
  for (const ServedGame& served : call.games) games.push_back(served.context.game);
  return json::games(games);
}

std::string get_query(const Call& call) {
  const Game& game = call.chosen.context.game;
  const auto text = call.parameters.find("position");
  if (text == call.parameters.end()) throw InputError("the parameter 'position' is needed");
  const bool line = is_set(call, "line");
  const bool tries = is_set(call, "tries");
  const Position position = parse_position(game, text->second);
  const Database& database = tables_for(call, position);
  json::AnswerExtras extras;
  const TriedAnswer tried =
      tries ? query_tries(database, position) : without_tries(query_ranks(database, position));
  if (line) extras.line = perfect_line(database, position, tried.ranked.answer).moves;
  return json::answer(game, position, tried, extras);
}

std::string get_stats(const Call& call) {
  const Database& database = call.chosen.database;
  std::vector<Summary> summaries;
  for (const Subspace& subspace : solved_subspaces(database))
    summaries.push_back(summarize(database, subspace));
  std::optional<json::Fault> missing;
  if (const std::size_t all = database.game().subspaces().size(); summaries.size() < all) {
    missing = {.status = Exit::missing,
               .cause = fmt::format("{} of the {} subspaces of {} are not solved", all - summaries.size(),
                                    all, database.game().title())};
    if (const auto remedy = remedy_for(database, {.depths = Depths::none}))
      missing->remedy = remedy_text(call.chosen.context, *remedy);
  }
  return json::served_stats(database, summaries, missing);
}

std::string post_replay(const Call& call) {
  const Game& game = call.chosen.context.game;
  const Body body = parse_body(call.body, {"position", "moves", "repetition"});
  std::vector<json::State> states;
  const auto add_state = [&](const Match& match) {
    states.push_back({match.position(), match.moves().empty() ? Move{} : match.moves().back(),
                      body.repetition ? match.result() : result_of(game, match.position())});
  };
  add_state(replay(game, parse_position(game, body.position), body.moves, [&](const Match& match, Move) {
    add_state(match);
    if (states.back().result && states.back().result->cause == MatchResult::Cause::repetition)
      throw InputError("the game is over, by repetition");
  }));
  return json::states(game, states);
}

std::string post_move(const Call& call) {
  const Game& game = call.chosen.context.game;
  const Body body = parse_body(call.body, {"position", "moves", "level", "seed"});
  const Level level = parse_level(body.level);
  const Match match = replay(game, parse_position(game, body.position), body.moves);
  Random random(body.seed ? *body.seed : std::random_device()());
  return json::chosen_move(game, choose_move(tables_for(call, match.position()), match, level, random));
}

std::string post_analyze(const Call& call) {
  const Game& game = call.chosen.context.game;
  const Body body = parse_body(call.body, {"position", "moves"});
  const Position start = parse_position(game, body.position);
  Record record{.start = start, .end = start};
  record.end = replay(game, start, body.moves, [&](const Match& match, Move move) {
                 record.moves.push_back({.before = match.position(), .move = move});
               }).position();
  return json::judgement(game, record, judge(tables_for(call, start), record));
}

std::string post_read(const Call& call) {
  const Game& game = call.chosen.context.game;
  std::istringstream text(parse_body(call.body, {"text"}).text);
  RecordReader reader(game, text);
  std::vector<std::variant<Record, json::Fault>> games;
  while (games.size() <= max_request_games) {
    try {
      std::optional<Record> record = reader.next();
      if (!record) break;
      games.emplace_back(std::move(*record));
    } catch (const RecordError& error) {
      games.emplace_back(json::Fault{.cause = error.what()});
    }
  }
  if (games.empty()) throw InputError("the text holds no position and no game");
  if (games.size() > max_request_games)
    throw InputError(fmt::format("a text holds at most {} games", max_request_games));
  return json::records(game, games);
}

constexpr std::array routes = {
    Route{"/api/games", false, get_games}, Route{"/api/query", false, get_query},
    Route{"/api/stats", false, get_stats}, Route{"/api/replay", true, post_replay},
    Route{"/api/move", true, post_move},   Route{"/api/analyze", true, post_analyze},
    Route{"/api/read", true, post_read},
};

}  // namespace

std::span<const Route> api_routes() { return routes; }

}  // namespace morris
