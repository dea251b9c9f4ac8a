// Questions about one position.
#include "bindings/python/native/glue.hpp"
#include "morris/analysis.hpp"
#include "morris/diagram.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"

namespace morris::python {
namespace {

SharedDatabase open(const Game& game, const std::string& folder, std::size_t cache_bytes) {
  return std::make_shared<Database>(game, folder, cache_bytes);
}

// It keeps the GIL, since giving that up would take longer.
int probe(const SharedDatabase& database, const Position& position) {
  return with_remedy(
      database, [&] { return std::vector{position}; }, [&] { return code_of(database->probe(position)); });
}

py::tuple query(const SharedDatabase& database, const Position& position, bool with_tries) {
  const Answer answer = ask_about(database, position, [&] {
    return database->query(position, with_tries ? Detail::tries : Detail::full);
  });
  const auto under_fifty_moves = [](const Value& value) -> std::optional<int> {
    const std::optional<Outcome> outcome = value.under_fifty_moves();
    return outcome ? std::optional(static_cast<int>(*outcome) - 1) : std::nullopt;
  };
  std::vector fifty_moves = {under_fifty_moves(answer.value)};
  py::list moves;
  for (const auto& [move, value, tried] : answer.moves) {
    fifty_moves.push_back(under_fifty_moves(value));
    moves.append(py::make_tuple(to_text(database->game(), move), code_of(value), tuple_of(value.rank),
                                value.to_capture, tuple_of(tried)));
  }
  return py::make_tuple(code_of(answer.value), tuple_of(answer.value.rank), answer.value.to_capture,
                        answer.progress, moves, fifty_moves);
}

std::string choose(const SharedDatabase& database, const Match& shared, std::string_view level,
                   std::uint64_t seed) {
  // Another thread may play on meanwhile.
  const auto match = std::make_unique<const Match>(shared);
  return ask_about(database, match->position(), [&] {
    Random random(seed);
    return to_text(database->game(), choose_move(*database, *match, parse_level(level), random));
  });
}

/// Python is given the moves alone, so a line that stops short must not pass for a whole one.
std::vector<std::string> whole_line(const SharedDatabase& database, const Position& position) {
  return ask_about(database, position, [&] {
    const PerfectLine line = perfect_line(*database, position);
    if (line.stop == PerfectLine::Stop::no_depths) check_perfect_play(*database, position);
    return texts_of(database->game(), line.moves);
  });
}

}  // namespace

void bind_queries(DatabaseClass& database_class) {
  database_class.def(py::init(&open))
      .def_static("default_directory", [] { return py::bytes(Database::default_directory().native()); })
      .def("folder", [](const Database& database) { return py::bytes(database.folder().native()); })
      .def("refresh", &Database::refresh)
      .def("probe", &probe)
      .def("query", &query)
      .def("choose_move", &choose)
      .def("check_perfect_play",
           [](const SharedDatabase& database, const Position& position) {
             ask_about(database, position, [&] { check_perfect_play(*database, position); });
           })
      .def("line", &whole_line)
      .def("svg", [](const SharedDatabase& database, const Position& position) {
        return ask_about(database, position, [&] {
          return to_svg(database->game(), position, database->query(position, Detail::full));
        });
      });
}

}  // namespace morris::python
