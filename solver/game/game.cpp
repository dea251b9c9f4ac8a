#include "morris/game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "platform/embedded.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {

/// data/games/
std::span<const EmbeddedFile> embedded_games();

namespace {

std::string_view game_name(const EmbeddedFile& file) { return file.first.substr(0, file.first.rfind('.')); }

}  // namespace

Subspace Position::subspace() const { return subspace_of(sides_); }

std::vector<std::string> Game::built_in_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_games()) names.emplace_back(game_name(file));
  return names;
}

Game Game::built_in(std::string_view name) {
  for (const EmbeddedFile& file : embedded_games()) {
    if (game_name(file) != name) continue;
    auto definition = std::make_shared<Definition>(parse_definition(file.second));
    definition->built_in = true;
    return Game(std::move(definition));
  }
  throw InputError(
      fmt::format("there is no game '{}'; the games are {}", name, fmt::join(built_in_names(), ", ")));
}

Game Game::from_json(std::string_view json) {
  return Game(std::make_shared<Definition>(parse_definition(json)));
}

const std::string& Game::name() const { return definition_->name; }

const std::string& Game::title() const { return definition_->title; }

int Game::point_count() const { return definition_->board.size(); }

const std::string& Game::point_name(Point point) const {
  check_point(*this, point);
  return definition_->board.name(point);
}

std::optional<Point> Game::find_point(std::string_view name) const {
  for (const Point point : Points(definition_->board.all())) {
    if (definition_->board.name(point) == name) return point;
  }
  return std::nullopt;
}

std::vector<Subspace> Game::subspaces() const { return all_subspaces(*definition_); }

Position Game::start(Color first) const {
  return {Sides{0, 0, definition_->rules.pieces, definition_->rules.pieces}, first, false};
}

Position Game::position(const Setup& setup) const {
  const Sides sides = setup.turn == Color::black
                          ? Sides{setup.black, setup.white, setup.black_hand, setup.white_hand}
                          : Sides{setup.white, setup.black, setup.white_hand, setup.black_hand};
  const Position position(sides, setup.turn, setup.capture_pending);
  check_position(*this, position);
  return position;
}

Position Game::position(const Sides& sides, Color turn) const {
  const Position position(sides, turn, false);
  check_position(*this, position);
  return position;
}

std::vector<Move> Game::moves(const Position& position) const {
  std::vector<Move> moves;
  if (position.capture_pending()) {
    for (const Point take : Points(takeable(*definition_, position.sides().other)))
      moves.push_back({.take = take});
  } else if (!evident_ending(*definition_, position.sides())) {
    for_each_move(*definition_, position.sides(), [&](Move move) { moves.push_back(move); });
  }
  return moves;
}

std::optional<Ending> Game::ending(const Position& position) const {
  return position.capture_pending() ? std::nullopt : ending_of(*definition_, position.sides());
}

Position Game::play(const Position& position, Move move) const {
  check_move(*this, position, move);
  const Sides next = after(position.sides(), move);
  if (move.take == no_point && captures(*definition_, next.other, move.to)) {
    return {Sides{next.other, next.mover, next.other_hand, next.mover_hand}, position.turn(), true};
  }
  return {next, ~position.turn(), false};
}

const Rules& rules_of(const Game& game) { return game.definition().rules; }

bool is_built_in(const Game& game) { return game.definition().built_in; }

Phase phase_of(const Game& game, const Position& position) {
  const Subspace pieces = position.subspace();
  if (position.capture_pending()) return Phase::capturing;
  if (rules_of(game).flies(pieces.mover, pieces.mover_hand)) return Phase::flying;
  if (pieces.mover_hand == 0) return Phase::moving;
  return rules_of(game).may_move(pieces.mover_hand) ? Phase::placing_or_moving : Phase::placing;
}

}  // namespace morris
