// Game records and puzzles. Python holds them as plain data, so that they can be pickled.
#include <fmt/format.h>

#include <sstream>

#include "bindings/python/native/glue.hpp"
#include "morris/analysis.hpp"
#include "morris/files.hpp"
#include "morris/notation.hpp"
#include "morris/puzzles.hpp"

namespace morris::python {
namespace {

/// The position before it, the move, its number, its spelling and its notes.
using MoveTuple = std::tuple<Position, std::string, std::string, std::string, std::string>;
/// The start, the end, the moves, the tags, the title, the notes, the result, the line, the notation, the
/// doubts, and the two members that they come from.
using RecordTuple = std::tuple<Position, Position, std::vector<MoveTuple>, decltype(Record::tags),
                               std::string, std::string, std::string, std::uint64_t, std::string,
                               std::vector<std::string>, bool, std::optional<std::string>>;

/// Who moves first, and the notation.
using Choices = std::pair<std::optional<int>, std::optional<std::string>>;

RecordTuple record_tuple(const Game& game, const Record& record) {
  std::vector<MoveTuple> moves;
  moves.reserve(record.moves.size());
  for (const RecordedMove& played : record.moves)
    moves.emplace_back(played.before, to_text(game, played.move), played.number, played.written,
                       to_text(game, played.notes));
  std::vector<std::string> doubts;
  for (auto [text, choices] : doubts_about(game, record)) {
    for (const char* before = "; to settle that, read it with"; const auto& [option, value] : choices)
      text += fmt::format("{} {}='{}'", std::exchange(before, " or"), option, value);
    doubts.push_back(text + '.');
  }
  return {record.start,
          record.end,
          std::move(moves),
          record.tags,
          record.title,
          to_text(game, record.notes),
          record.result,
          record.line,
          std::string(to_text(record.notation)),
          std::move(doubts),
          record.first_assumed,
          record.also_legal_in ? std::optional(std::string(to_text(*record.also_legal_in))) : std::nullopt};
}

Record record_of(const Game& game, const RecordTuple& fields) {
  const auto& [start, end, moves, tags, title, notes, result, line, notation, doubts, first_assumed, rival] =
      fields;
  Record record{GameTree(start), tags, title, result, line, parse_notation(notation), first_assumed};
  add_notes(game, record, notes);
  if (rival) record.also_legal_in = parse_notation(*rival);
  for (const auto& [before, move, number, written, move_notes] : moves) {
    record.play(game, parse_move(game, move), number, written);
    add_notes(game, record, move_notes);
  }
  return record;
}

RecordOptions options_of(const Choices& choices) {
  const auto& [first, notation] = choices;
  return {.first = first ? std::optional(static_cast<Color>(*first)) : std::nullopt,
          .notation = notation ? std::optional(parse_notation(*notation)) : std::nullopt};
}

class Reader {
 public:
  Reader(const Game& game, const std::string& text, const Choices& choices)
      : game_(game), input_(text), reader_(game, input_, options_of(choices)) {}

  std::optional<RecordTuple> next() {
    const std::optional<Record> record = reader_.next();
    return record ? std::optional(record_tuple(game_, *record)) : std::nullopt;
  }

 private:
  Game game_;
  std::istringstream input_;
  RecordReader reader_;
};

py::tuple analyze(const SharedDatabase& database, const RecordTuple& fields, bool partial) {
  const Game& game = database->game();
  const Record record = record_of(game, fields);
  const Judgement judgement = ask_about(database, record.start, [&] {
    Judgement judged = judge(*database, record);
    if (judged.missing && !partial) throw MissingTable(*judged.missing);
    return judged;
  });
  const auto code = [](const std::optional<Value>& value) {
    return value ? std::optional(code_of(*value)) : std::nullopt;
  };
  py::list moves;
  for (const JudgedMove& judged : judgement.moves) {
    moves.append(py::make_tuple(code(judged.offered), code(judged.value),
                                judged.best ? py::cast(to_text(game, *judged.best)) : py::none(),
                                tuple_of(judged.offered.value_or(Value{}).rank),
                                tuple_of(judged.value.value_or(Value{}).rank), judged.is_mistake(),
                                judged.is_inaccuracy(), describe_mistake(game, record, judged)));
  }
  return py::make_tuple(moves, judgement.decisive, verdict(game, record, judgement),
                        to_pgn(game, record, judgement));
}

py::list puzzles(const SharedDatabase& database, std::size_t count, std::uint64_t seed, int kind,
                 std::optional<int> min_plies, std::optional<int> max_plies, int threads,
                 const py::object& progress) {
  const Game& game = database->game();
  const PuzzleOptions options{count, seed, static_cast<PuzzleKind>(kind), min_plies, max_plies};
  const std::vector<Puzzle> found = run_on_tables(
      database, [&] { return std::vector{game.start()}; }, threads, progress,
      [&](const Job& job) { return find_puzzles(*database, options, job); });
  py::list fields;
  for (const Puzzle& puzzle : found)
    fields.append(py::make_tuple(puzzle.position, puzzle.plies, texts_of(game, puzzle.line),
                                 puzzle.may_outlast_fifty_moves));
  return fields;
}

}  // namespace

void bind_records(py::module_& module, DatabaseClass& database_class) {
  py::class_<Reader>(module, "Reader")
      .def(py::init<const Game&, const std::string&, const Choices&>())
      .def("next", &Reader::next);
  module.def("decode", [](std::string_view bytes, const std::string& encoding) {
    return py::bytes(decode(bytes, encoding));
  });
  module.def("parse_record", [](const Game& game, std::string_view text, const Choices& choices) {
    return record_tuple(game, parse_record(game, text, options_of(choices)));
  });
  database_class.def("analyze", &analyze).def("puzzles", &puzzles);
}

}  // namespace morris::python
