#include "tools/server/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "db/survey/summary.hpp"
#include "morris/notation.hpp"
#include "tools/cli/answer.hpp"
#include "tools/cli/computer.hpp"
#include "tools/cli/judgement.hpp"
#include "tools/cli/summary_text.hpp"
#include "tools/server/body.hpp"
#include "tools/server/describe.hpp"

namespace morris {
namespace {

/// Plays the body's line, checking each move.
Record record_of(const Game& game, const Body& body) {
  const Position start = parse_position(game, body.position);
  Record record{.start = start, .end = start};
  for (const std::string& text : body.moves) {
    try {
      const Move move = parse_move(game, text);
      const Position next = game.play(record.end, move);
      record.moves.push_back({.before = std::exchange(record.end, next), .move = move});
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", record.moves.size() + 1, error.what()));
    }
  }
  return record;
}

/// The table that is missed may be only the first of several, so the remedy is for the position asked about.
template <class Ask>
std::string with_tables_for(const Position& position, const Context& context, Ask&& ask) {
  try {
    return ask();
  } catch (const MissingTable& error) {
    throw Unsolved(error, remedy_for(context, position.subspace()));
  }
}

std::string get_games(const Call& call) {
  std::vector<std::string> games;
  for (const ServedGame& served : call.games) games.push_back(game_json(served.context.game));
  return fmt::format(R"({{"default": "{}", "games": [{}]}})", call.games.front().context.game.name(),
                     fmt::join(games, ", "));
}

std::string get_query(const Call& call) {
  const Database& database = call.chosen.database;
  const Game& game = database.game();
  const auto text = call.parameters.find("position");
  if (text == call.parameters.end()) throw InputError("the parameter 'position' is needed");
  const std::string line = call.parameters.contains("line") ? call.parameters.at("line") : "false";
  if (line != "true" && line != "false") throw InputError("the parameter 'line' must be true or false");
  const Position position = parse_position(game, text->second);
  return with_tables_for(position, call.chosen.context, [&] {
    const std::string more =
        line == "true"
            ? fmt::format(R"(, "line": {})", moves_json(game, perfect_line(database, position).moves))
            : "";
    return answer_json(game, position, database.query(position), more);
  });
}

std::string get_stats(const Call& call) {
  const Context& context = call.chosen.context;
  const Folder folder(context.game, context.database);
  const std::vector<Subspace> all = context.game.subspaces();
  const std::vector<Subspace> solved = solved_among(folder, all);
  std::string missing = "null";
  if (solved.size() < all.size()) {
    const Subspace start = context.game.start().subspace();
    const MissingTable error(
        start, fmt::format("{} of the {} subspaces of {} are not solved", all.size() - solved.size(),
                           all.size(), context.game.title()));
    if (solved.empty()) throw Unsolved(error, remedy_for(context, start));
    missing = failure_json("missing", error.what(), remedy_for(context, start));
  }
  std::vector<std::string> subspaces;
  subspaces.reserve(solved.size());
  for (const Subspace& subspace : solved) {
    subspaces.push_back(
        summary_json(folder, summarise(folder, subspace), {.histogram = true, .examples = true}));
  }
  return fmt::format(R"({{"missing": {}, "subspaces": [{}]}})", missing, fmt::join(subspaces, ", "));
}

std::string post_replay(const Call& call) {
  const Game& game = call.chosen.context.game;
  const Body body = parse_body(call.body, {"position", "moves", "repetition"});
  const Record record = record_of(game, body);
  Match match(game, record.start);
  std::vector<std::string> states = {state_json(game, record.start, {}, false)};
  bool repeated = false;
  for (const RecordedMove& played : record.moves) {
    if (repeated) throw InputError(fmt::format("move {}: the game is over, by repetition", states.size()));
    match.play(played.move);
    repeated = body.repetition && match.result() && !game.ending(match.position());
    states.push_back(state_json(game, match.position(), match.moves().back(), repeated));
  }
  return fmt::format(R"({{"states": [{}]}})", fmt::join(states, ", "));
}

std::string post_move(const Call& call) {
  const Game& game = call.chosen.context.game;
  const Body body = parse_body(call.body, {"position", "moves", "level", "seed"});
  const Level level = parse_level(body.level);
  const Record record = record_of(game, body);
  Match match(game, record.start);
  for (const RecordedMove& played : record.moves) match.play(played.move);
  Random random(body.seed ? *body.seed : std::random_device()());
  return with_tables_for(match.position(), call.chosen.context, [&] {
    return fmt::format(R"({{"move": "{}"}})",
                       to_text(game, choose_move(call.chosen.database, match, level, random)));
  });
}

std::string post_analyze(const Call& call) {
  const Game& game = call.chosen.context.game;
  const Record record = record_of(game, parse_body(call.body, {"position", "moves"}));
  return judgement_json(game, record, judge(call.chosen.database, record));
}

std::string post_read(const Call& call) {
  const Game& game = call.chosen.context.game;
  std::istringstream text(parse_body(call.body, {"text"}).text);
  RecordReader reader(game, text);
  std::vector<std::string> games;
  while (games.size() <= max_request_games) {
    try {
      const std::optional<Record> record = reader.next();
      if (!record) break;
      games.push_back(record_json(game, *record));
    } catch (const RecordError& error) {
      games.push_back(failure_json("input", error.what()));
    }
  }
  if (games.empty()) throw InputError("the text holds no position and no game");
  if (games.size() > max_request_games)
    throw InputError(fmt::format("a text holds at most {} games", max_request_games));
  return fmt::format(R"({{"games": [{}]}})", fmt::join(games, ", "));
}

constexpr std::array routes = {
    Route{"/api/games", false, get_games}, Route{"/api/query", false, get_query},
    Route{"/api/stats", false, get_stats}, Route{"/api/replay", true, post_replay},
    Route{"/api/move", true, post_move},   Route{"/api/analyze", true, post_analyze},
    Route{"/api/read", true, post_read},
};

}  // namespace

std::span<const Route> api_routes() { return routes; }

std::string failure_json(std::string_view kind, std::string_view cause, const Remedy& remedy) {
  std::string json = fmt::format(R"({{"kind": "{}", "error": {})", kind, json_string(cause));
  if (!remedy.command.empty()) json += fmt::format(R"(, "command": {})", json_string(remedy.command));
  if (!remedy.cost.empty()) json += fmt::format(R"(, "cost": {})", json_string(remedy.cost));
  return json + '}';
}

}  // namespace morris
