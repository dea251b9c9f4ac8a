#include "tools/serve/record_routes.hpp"

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "morris/files.hpp"
#include "morris/notation.hpp"
#include "tools/json/request.hpp"

namespace morris {
namespace {

RecordOptions reading_options(const Call& call) {
  constexpr std::array<std::string_view, 2> colors = {"black", "white"};
  RecordOptions options;
  if (const auto first = call.choice("first", colors))
    options.first = first == std::size_t{0} ? Color::black : Color::white;
  if (const auto notation = call.text("notation")) options.notation = parse_notation(*notation);
  return options;
}

/// The game of a body that gives either a line or a text.
Record record_in(const Call& call) {
  const Game& game = call.game();
  const Body body = parse_body(call.body(), {"position", "moves", "text"});
  if (body.text && body.has_line) throw InputError("give either 'text', or 'position' and 'moves'");
  if (body.text) return parse_record(game, *body.text, reading_options(call));
  const Position start = parse_position(game, body.position);
  Record record{.start = start, .end = start};
  const std::size_t earlier_plies =
      start.move_number() == 1 ? 0 : 2 * (start.move_number() - 1) + (start.turn() == Color::black ? 1 : 0);
  record.end = replay(game, start, body.moves, [&](const Match& match, Move move) {
                 const std::size_t ply = earlier_plies + record.moves.size();
                 const std::string number = fmt::format("{}{}", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
                 record.moves.push_back({match.position(), move, number, to_text(game, move)});
               }).position();
  return record;
}

}  // namespace

std::string post_analyze(Call& call) {
  const Record record = record_in(call);
  const Judgement judgement = judge(call.tables(), record, Judging::better_moves, call.job());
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
  return json::field("pgn",
                     to_pgn(call.game(), record,
                            judge(call.tables_for(record.start), record, Judging::better_moves, call.job())));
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
    } catch (const AmbiguousNotation& error) {
      games.emplace_back(
          json::Fault{.cause = error.what(), .readings = {error.readings().begin(), error.readings().end()}});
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

}  // namespace morris
