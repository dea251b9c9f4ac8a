// Game records and puzzles. Python holds them as plain data, so that they can be changed and pickled.
#include <fmt/format.h>

#include <sstream>

#include "bindings/python/native/module.hpp"
#include "morris/analysis.hpp"
#include "morris/files.hpp"
#include "morris/notation.hpp"
#include "morris/puzzles.hpp"

namespace morris::python {
namespace {

using namespace pybind11::literals;

/// A doubt as a sentence, with the keywords that would settle it.
std::string sentence_for(const Doubt& doubt) {
  std::string text = doubt.text;
  for (const char* before = "; to settle that, read it with"; const auto& [option, value] : doubt.choices)
    text += fmt::format("{} {}='{}'", std::exchange(before, " or"), option, value);
  return text + '.';
}

py::object record_to_python(const py::object& python_game, const Record& record) {
  const GamePosition start(python_game, record.start);
  const Game& game = start.game;
  const py::tuple moves = tuple_of(record.moves, [&](const RecordedMove& played) {
    return make("RecordedMove", start.with(played.before), to_python(game, played.move), played.number,
                played.written, to_text(game, played.notes));
  });
  return make(
      "Record", "start"_a = start, "end"_a = start.with(record.end), "moves"_a = moves,
      "tags"_a = py::dict(py::cast(record.tags)), "title"_a = record.title,
      "notes"_a = to_text(game, record.notes), "result"_a = record.result, "line"_a = record.line,
      "notation"_a = to_text(record.notation), "first_assumed"_a = record.first_assumed,
      "doubts"_a = tuple_of(doubts_about(game, record), sentence_for),
      "also_legal_in"_a = record.also_legal_in ? py::cast(to_text(*record.also_legal_in)) : py::none());
}

/// Plays the moves again, so that a record which Python has changed is checked like any other.
Record record_from_python(const py::object& owner, const py::object& given) {
  const Game game = game_of(owner);
  const auto text = [](const py::handle& holder, const char* name) {
    return Argument{name, holder.attr(name)}.text();
  };
  Record record{GameTree(position_in(owner, given.attr("start")))};
  add_notes(game, record, text(given, "notes"));
  for (const py::handle played : given.attr("moves")) {
    if (position_in(owner, played.attr("before")) != record.end)
      throw InputError(fmt::format("moves[{}].before is not the position that the record has reached",
                                   record.moves.size()));
    record.play(game, parse_move(game, text(played, "move")), text(played, "number"),
                text(played, "written"));
    add_notes(game, record, text(played, "notes"));
  }
  for (const auto& [name, value] : py::dict(given.attr("tags")))
    record.tags.emplace_back(py::str(name), py::str(value));
  record.title = text(given, "title");
  record.result = text(given, "result");
  record.notation = parse_notation(text(given, "notation"));
  record.first_assumed = py::bool_(given.attr("first_assumed"));
  if (!given.attr("also_legal_in").is_none())
    record.also_legal_in = parse_notation(text(given, "also_legal_in"));
  return record;
}

RecordOptions record_options(const Arguments& given) {
  const std::optional<std::string> notation = given["notation"].or_none(&Argument::text);
  return {.first = given["first"].or_none(&Argument::color),
          .notation = notation ? std::optional(parse_notation(*notation)) : std::nullopt};
}

std::string file_text(const Arguments& given) {
  const Argument content = given["content"];
  if (py::isinstance<py::str>(content.value)) return content.text();
  return decode(std::string(py::bytes(content.value)),
                given["encoding"].or_none(&Argument::text).value_or(""));
}

/// Gives a file's records, and then None. After raising RecordError it goes on with the next game.
class Reader {
 public:
  explicit Reader(const Arguments& given)
      : game_(given["self"].value),
        input_(file_text(given)),
        reader_(game_of(game_), input_, record_options(given)) {}

  py::object next() {
    const std::optional<Record> record = reader_.next();
    return record ? record_to_python(game_, *record) : py::none();
  }

 private:
  py::object game_;
  std::istringstream input_;
  RecordReader reader_;
};

py::object analyze(const SharedDatabase& database, const Arguments& given) {
  const Game& game = database->game();
  const py::object source = given["record"].instance("Record");
  const Record record = record_from_python(database->owner, source);
  const Judgement judgement = ask_about(database, record.start, [&, partial = given["partial"].flag()] {
    Judgement judged = judge(*database, record);
    if (judged.missing && !partial) throw MissingTable(*judged.missing);
    return judged;
  });
  py::list moves;
  for (const py::handle played : source.attr("moves")) {
    const JudgedMove& judged = judgement.moves.at(moves.size());
    moves.append(make("JudgedMove", "played"_a = played, "offered"_a = to_python(judged.offered),
                      "value"_a = to_python(judged.value),
                      "best"_a = judged.best ? to_python(game, *judged.best) : py::none(),
                      "offered_rank"_a = rank_in(judged.offered), "rank"_a = rank_in(judged.value),
                      "is_mistake"_a = judged.is_mistake(), "is_inaccuracy"_a = judged.is_inaccuracy(),
                      "comment"_a = describe_mistake(game, record, judged)));
  }
  std::string sentences = verdict(game, record, judgement);
  for (const py::handle doubt : source.attr("doubts")) sentences += ' ' + std::string(py::str(doubt));
  return make("Analysis", py::tuple(moves), judgement.decisive, sentences, to_pgn(game, record, judgement));
}

py::list puzzles(const SharedDatabase& database, const Arguments& given) {
  const GamePosition start(database->owner, database->game().start());
  const PuzzleOptions options{.count = given["count"].number<std::size_t>(0, INT32_MAX),
                              .seed = given["seed"].number<std::uint64_t>(),
                              .kind = given["kind"].choice<PuzzleKind>(puzzle_kind_names),
                              .min_plies = given["min_plies"].number_or_none(),
                              .max_plies = given["max_plies"].number_or_none()};
  std::vector<Puzzle> found;
  run_job(given, database, {start}, [&](const Job& job) { found = find_puzzles(*database, options, job); });
  return tuple_of(found, [&](const Puzzle& puzzle) {
    return make("Puzzle", start.with(puzzle.position), to_text(puzzle.kind), puzzle.plies,
                to_python(start.game, puzzle.line), puzzle.may_outlast_fifty_moves);
  });
}

}  // namespace

void bind_records(py::module_& module, DatabaseClass& database_class) {
  py::class_<Reader>(module, "Reader").def(py::init<const Arguments&>()).def("next", &Reader::next);
  module.def("parse_record", [](const Arguments& given) {
    const py::object game = given["self"].value;
    return record_to_python(game, parse_record(game_of(game), given["text"].text(), record_options(given)));
  });
  database_class.def("analyze", &analyze).def("puzzles", &puzzles);
}

}  // namespace morris::python
