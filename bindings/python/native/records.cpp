// Game records. Python holds one as plain data, so that it can be pickled.
#include <sstream>

#include "bindings/python/native/glue.hpp"
#include "loading/decoder.hpp"
#include "morris/analysis.hpp"
#include "morris/notation.hpp"

namespace morris::python {
namespace {

/// The position before it, the move, its number, its spelling and its notes.
using MoveTuple = std::tuple<Position, std::string, std::string, std::string, std::string>;
/// The start, the end, the moves, the tags, the title, the notes, the result, the line and the notation.
using RecordTuple = std::tuple<Position, Position, std::vector<MoveTuple>, decltype(Record::tags),
                               std::string, std::string, std::string, std::uint64_t, int>;

RecordTuple tuple_of(const Game& game, const Record& record) {
  std::vector<MoveTuple> moves;
  moves.reserve(record.moves.size());
  for (const RecordedMove& played : record.moves)
    moves.emplace_back(played.before, to_text(game, played.move), played.number, played.written,
                       played.notes);
  return {record.start,  record.end,   std::move(moves),
          record.tags,   record.title, record.notes,
          record.result, record.line,  static_cast<int>(record.notation)};
}

Record record_of(const Game& game, const RecordTuple& fields) {
  const auto& [start, end, moves, tags, title, notes, result, line, notation] = fields;
  Record record{start, end, {}, tags, title, notes, result, line, static_cast<Notation>(notation)};
  for (const auto& [before, move, number, written, move_notes] : moves)
    record.moves.push_back({before, parse_move(game, move), number, written, move_notes});
  return record;
}

RecordOptions options_of(std::optional<int> first) {
  return {.first = first ? std::optional(static_cast<Color>(*first)) : std::nullopt};
}

class Reader {
 public:
  Reader(const Game& game, const std::string& bytes, std::optional<int> first)
      : game_(game), input_(decode(bytes)), reader_(game, input_, options_of(first)) {}

  std::optional<RecordTuple> next() {
    const std::optional<Record> record = reader_.next();
    return record ? std::optional(tuple_of(game_, *record)) : std::nullopt;
  }

 private:
  Game game_;
  std::istringstream input_;
  RecordReader reader_;
};

py::tuple analyze(const SharedDatabase& database, const RecordTuple& fields, bool partial) {
  using python::tuple_of;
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
                                tuple_of(judged.offered_rank), tuple_of(judged.rank), judged.is_mistake(),
                                judged.is_inaccuracy(), describe_mistake(game, record, judged)));
  }
  return py::make_tuple(moves, judgement.decisive, verdict(game, record, judgement),
                        to_pgn(game, record, judgement));
}

}  // namespace

void bind_records(py::module_& module, DatabaseClass& database_class) {
  py::class_<Reader>(module, "Reader")
      .def(py::init<const Game&, const std::string&, std::optional<int>>())
      .def("next", &Reader::next);
  module.def("parse_record", [](const Game& game, std::string_view text, std::optional<int> first) {
    return tuple_of(game, parse_record(game, text, options_of(first)));
  });
  database_class.def("analyze", &analyze);
}

}  // namespace morris::python
