#include "tools/serve/api.hpp"

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "loading/decoder.hpp"
#include "morris/diagram.hpp"
#include "morris/notation.hpp"
#include "tools/json/request.hpp"

namespace morris {
namespace {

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
  const TriedAnswer tried =
      tries ? query_tries(database, position) : without_tries(query_ranks(database, position));
  if (line) extras.line = perfect_line(database, position, tried.ranked.answer).moves;
  return json::answer(call.game(), position, tried, extras);
}

std::string get_diagram(Call& call) {
  const Position position = call.position();
  if (!call.flag("values")) return to_svg(call.game(), position);
  return to_svg(call.game(), position, query_ranks(call.tables_for(position), position));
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
    if (const auto remedy = remedy_for(database, {.depths = Depths::none}))
      missing->remedy = remedy_text(call.context(), *remedy);
  }
  return json::served_stats(database, summaries, missing);
}

std::string get_remedy(Call& call) {
  enum Want : std::uint8_t { depths, ranks, fifty_moves };
  constexpr std::array<std::string_view, 3> wants = {"depths", "ranks", "fifty-moves"};
  const std::optional<std::size_t> want = call.choice("for", wants);
  if (!want) throw InputError("the parameter 'for' is needed");
  const Context context =
      want == fifty_moves ? call.context().with_move_limit(fifty_move_rule) : call.context();
  SolveOptions options{.depths = want == ranks ? Depths::none : Depths::all, .ranks = want == ranks};
  if (call.text("position")) options.positions = {call.position()};
  const std::optional<Remedy> remedy = remedy_for(context.open_required(), options);
  return json::remedy(remedy ? std::optional(remedy_text(context, *remedy)) : std::nullopt);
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
  // Each connection has a thread already.
  return json::puzzles(call.game(), find_puzzles(call.all_tables(), options, {.threads = 1}));
}

std::string post_replay(Call& call) {
  const Game& game = call.game();
  const Body body = parse_body(call.body(), {"position", "moves", "repetition"});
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

/// The game of a body that gives either a line or a text.
Record record_in(const Call& call) {
  const Game& game = call.game();
  const Body body = parse_body(call.body(), {"position", "moves", "text"});
  if (body.text && body.has_line) throw InputError("give either 'text', or 'position' and 'moves'");
  if (body.text) return parse_record(game, *body.text);
  const Position start = parse_position(game, body.position);
  Record record{.start = start, .end = start};
  record.end = replay(game, start, body.moves, [&](const Match& match, Move move) {
                 const std::size_t ply = record.moves.size();
                 const std::string number = fmt::format("{}{}", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
                 record.moves.push_back({match.position(), move, number, to_text(game, move)});
               }).position();
  return record;
}

std::string post_analyze(Call& call) {
  const Record record = record_in(call);
  const Judgement judgement = judge(call.tables(), record);
  std::optional<json::Fault> missing;
  if (judgement.missing && judgement.missing_for) {
    call.tables_for(*judgement.missing_for);
    missing = call.fault(*judgement.missing);
  }
  return json::served_judgement(call.game(), record, judgement, missing);
}

std::string post_pgn(Call& call) {
  const Record record = record_in(call);
  if (!call.flag("annotate")) return json::field("pgn", to_pgn(call.game(), record));
  return json::field("pgn", to_pgn(call.game(), record, judge(call.tables_for(record.start), record)));
}

RecordOptions reading_options(const Call& call) {
  constexpr std::array<std::string_view, 2> colors = {"black", "white"};
  RecordOptions options;
  if (const auto first = call.choice("first", colors))
    options.first = first == std::size_t{0} ? Color::black : Color::white;
  if (const auto notation = call.text("notation")) options.notation = parse_notation(*notation);
  return options;
}

std::string post_read(Call& call) {
  std::istringstream text(parse_body(call.body(), {"text"}).text.value_or(""));
  RecordReader reader(call.game(), text, reading_options(call));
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
  return json::records(call.game(), games, call.flag("tree"));
}

std::string post_decode(Call& call) { return json::field("text", decode(call.body())); }

constexpr std::array routes = {
    Route{"/api/games", get_games},
    Route{"/api/query", get_query},
    Route{.path = "/api/diagram", .answer = get_diagram, .gives = "image/svg+xml"},
    Route{"/api/stats", get_stats},
    Route{"/api/remedy", get_remedy},
    Route{"/api/puzzles", get_puzzles},
    Route{"/api/replay", post_replay, json_type},
    Route{"/api/move", post_move, json_type},
    Route{"/api/analyze", post_analyze, json_type},
    Route{"/api/pgn", post_pgn, json_type},
    Route{"/api/read", post_read, json_type},
    Route{"/api/decode", post_decode, "application/octet-stream"},
};

}  // namespace

std::span<const Route> api_routes() { return routes; }

}  // namespace morris
