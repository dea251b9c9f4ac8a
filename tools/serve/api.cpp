#include "tools/serve/api.hpp"

#include <fmt/format.h>

#include <array>

#include "morris/diagram.hpp"
#include "morris/notation.hpp"
#include "tools/json/request.hpp"
#include "tools/serve/record_routes.hpp"

namespace morris {
namespace {

/// The page replays a line at each move, and a game of ordinary length should not have to wait its turn.
constexpr std::size_t plies_of_a_long_line = 200;

std::string get_games(Call& call) {
  std::vector<Game> games;
  for (const ServedGame& served : call.games()) games.push_back(served.context.game);
  return json::games(games, call.by_guest());
}

std::string get_query(Call& call) {
  const bool line = call.flag("line");
  const bool tries = call.flag("tries");
  const Position position = call.position();
  const Database& database = call.tables_for(position);
  json::AnswerExtras extras;
  const Answer answer = database.query(position, tries ? Detail::tries : Detail::full);
  if (line) extras.line = perfect_line(database, position, answer).moves;
  return json::answer(call.game(), position, answer, extras);
}

std::string get_diagram(Call& call) {
  const Position position = call.position();
  if (!call.flag("values")) return to_svg(call.game(), position);
  return to_svg(call.game(), position, call.tables_for(position).query(position, Detail::full));
}

std::string get_stats(Call& call) {
  const Database& database = call.tables();
  std::vector<Summary> summaries;
  for (const Subspace& subspace : solved_subspaces(database))
    summaries.push_back(summarize(database, subspace));
  std::optional<json::Fault> missing;
  if (const std::size_t all = database.game().subspaces().size(); summaries.size() < all) {
    missing = {.status = Exit::missing,
               .cause = fmt::format("{} of the {} subspaces of {} are not solved", all - summaries.size(),
                                    all, database.game().title())};
    missing->remedy = call.remedy({.depths = Depths::none});
  }
  return json::served_stats(database, summaries, missing);
}

std::optional<RemedyText> remedy_for_perfect(Call& call) {
  const Position position = call.text("position") ? call.position() : call.game().start();
  try {
    check_perfect_play(call.tables_for(position), position);
    return std::nullopt;
  } catch (const MissingTable& error) {
    std::optional<RemedyText> remedy = call.fault(error).remedy;
    if (!remedy) throw;
    return remedy;
  }
}

std::string get_remedy(Call& call) {
  enum Want : std::uint8_t { depths, ranks, fifty_moves, perfect };
  constexpr std::array<std::string_view, 4> wants = {"depths", "ranks", "fifty-moves", "perfect"};
  const std::optional<std::size_t> want = call.choice("for", wants);
  if (!want) throw InputError("the parameter 'for' is needed");
  if (want == perfect) return json::remedy(remedy_for_perfect(call));
  SolveOptions options{.depths = want == ranks ? Depths::none : Depths::all, .ranks = want == ranks};
  if (call.text("position")) options.positions = {call.position()};
  return json::remedy(
      call.remedy(options, want == fifty_moves ? std::optional(fifty_move_rule) : std::nullopt));
}

std::string get_puzzles(Call& call) {
  const auto plies = [&](const std::string& bound) -> std::optional<int> {
    const auto given = call.number(bound, 0, INT32_MAX);
    return given ? std::optional(static_cast<int>(*given)) : std::nullopt;
  };
  const PuzzleOptions options{
      .count = call.number("count", 1, max_request_puzzles).value_or(1),
      .seed = call.number("seed", 0, UINT64_MAX).value_or(1),
      .kind = static_cast<PuzzleKind>(call.choice("kind", puzzle_kind_names).value_or(0)),
      .min_plies = plies("min_plies"),
      .max_plies = plies("max_plies")};
  return json::puzzles(call.game(), find_puzzles(call.tables(), options, call.job()));
}

std::string post_replay(Call& call) {
  const Game& game = call.game();
  const Body body = parse_body(call.body(), {"position", "moves", "repetition"});
  if (body.moves.size() > plies_of_a_long_line) call.wait_for_turn();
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

std::string post_move(Call& call) {
  const Game& game = call.game();
  const Body body = parse_body(call.body(), {"position", "moves", "level", "seed"});
  const Level level = parse_level(body.level);
  const Match match = replay(game, parse_position(game, body.position), body.moves);
  Random random(body.seed ? *body.seed : std::random_device()());
  return json::field("move",
                     to_text(game, choose_move(call.tables_for(match.position()), match, level, random)));
}

constexpr std::array routes = {
    Route{"/api/games", get_games},
    Route{"/api/query", get_query},
    Route{.path = "/api/diagram", .answer = get_diagram, .gives = "image/svg+xml"},
    Route{.path = "/api/stats", .answer = get_stats, .costly = true},
    Route{"/api/remedy", get_remedy},
    Route{"/api/puzzles", get_puzzles},
    Route{"/api/replay", post_replay, json_type},
    Route{"/api/move", post_move, json_type},
    Route{.path = "/api/analyze", .answer = post_analyze, .takes = json_type, .costly = true},
    Route{.path = "/api/pgn", .answer = post_pgn, .takes = json_type, .costly = true},
    Route{.path = "/api/read", .answer = post_read, .takes = json_type, .costly = true},
    Route{"/api/decode", post_decode, "application/octet-stream"},
};

}  // namespace

std::span<const Route> api_routes() { return routes; }

}  // namespace morris
