// Games, positions and matches.
#include "bindings/python/native/glue.hpp"
#include "morris/arrays.hpp"
#include "morris/board.hpp"
#include "morris/diagram.hpp"
#include "morris/files.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"

namespace morris::python {
namespace {

py::object result_tuple(const std::optional<Termination>& result) {
  if (!result) return py::none();
  const py::object winner = result->winner() ? py::cast(static_cast<int>(*result->winner())) : py::none();
  return py::make_tuple(winner, static_cast<int>(result->cause), to_text(*result));
}

/// All that does not change, for Python to keep.
py::tuple facts_of(const Game& game) {
  std::vector<std::string> points;
  points.reserve(game.point_count());
  for (int point = 0; point < game.point_count(); ++point) points.push_back(game.point_name(point));
  return py::make_tuple(game.name(), game.title(), fingerprint(game), rules_of(game).pieces,
                        rules_of(game).move_limit, points, lines(game), symmetry_count(game),
                        move_index_count(game), describe_rules(game));
}

void bind_position(py::module_& module) {
  py::class_<Position>(module, "Position")
      .def("fields",
           [](const Position& position) {
             const auto [mover, other, mover_hand, other_hand] = position.sides();
             return py::make_tuple(mover, other, mover_hand, other_hand, static_cast<int>(position.turn()),
                                   position.captures_pending(), position.clock());
           })
      .def("move_number", &Position::move_number)
      .def("with_move_number", &Position::with_move_number);
}

void bind_match(py::module_& module) {
  py::class_<Match>(module, "Match")
      .def(py::init<Game, const Position&>())
      .def("position", [](const Match& match) { return match.position(); })
      .def("moves", [](const Match& match) { return texts_of(match.game(), match.moves()); })
      .def("result", [](const Match& match) { return result_tuple(match.result()); })
      .def("play", [](Match& match, std::string_view move) { match.play(parse_move(match.game(), move)); })
      .def("undo", &Match::undo);
}

}  // namespace

std::vector<std::string> texts_of(const Game& game, const std::vector<Move>& moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const Move move : moves) texts.push_back(to_text(game, move));
  return texts;
}

void bind_game(py::module_& module, py::class_<Game>& game_class) {
  bind_position(module);
  bind_match(module);
  module.def("built_in_names", &Game::built_in_names);
  module.def("parse_game", &parse_game);
  module.def("choose_game", [](const std::string& argument, const std::string& encoding) {
    ChosenGame chosen = choose_game(argument, encoding);
    return std::pair(std::move(chosen.game), std::move(chosen.definition));
  });
  game_class.def("with_move_limit", &Game::with_move_limit)
      .def("facts", &facts_of)
      .def("parse_position", [](const Game& game, std::string_view text,
                                int first) { return parse_position(game, text, static_cast<Color>(first)); })
      .def("position",
           [](const Game& game, std::array<Bitboard, 2> pieces, std::array<int, 2> hands, int turn,
              int clock) {
             return game.position(
                 Setup{pieces[0], pieces[1], hands[0], hands[1], static_cast<Color>(turn), 0, clock});
           })
      .def("text", [](const Game& game, const Position& position) { return to_text(game, position); })
      .def("fen", py::overload_cast<const Game&, const Position&>(&to_fen))
      .def("svg", [](const Game& game, const Position& position) { return to_svg(game, position); })
      .def("key", &canonical_key)
      .def("image", [](const Game& game, const Position& position,
                       int symmetry) { return transform(game, symmetry, position); })
      .def("result", [](const Game& game,
                        const Position& position) { return result_tuple(game.termination(position)); })
      .def("moves",
           [](const Game& game, const Position& position) { return texts_of(game, game.moves(position)); })
      .def("play", [](const Game& game, const Position& position,
                      std::string_view move) { return game.play(position, parse_move(game, move)); })
      .def("move_index",
           [](const Game& game, std::string_view move) { return move_index(game, parse_move(game, move)); })
      .def("move_at", [](const Game& game, MoveIndex index) { return to_text(game, move_at(game, index)); });
}

}  // namespace morris::python
