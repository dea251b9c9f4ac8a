// The functions of morris.h that need no table.
#include "bindings/c/boundary.hpp"
#include "morris/board.hpp"
#include "morris/notation.hpp"
#include "morris/stats.hpp"
#include "morris/text.hpp"

using namespace morris;
using namespace morris::c;

namespace {

void open(const Game& game, int move_limit, morris_game** handle) {
  morris_game*& out = required(handle, "game");
  out = new morris_game{move_limit == 0 ? game : game.with_move_limit(move_limit)};
}

}  // namespace

const char* morris_version() { return version().data(); }

morris_status morris_game_open(const char* name, int move_limit, morris_game** game, morris_error* error) {
  return guarded(error, [&] { open(Game::built_in(text_of(name, "name")), move_limit, game); });
}

morris_status morris_game_from_json(const char* json, int move_limit, morris_game** game,
                                    morris_error* error) {
  return guarded(error, [&] { open(parse_game(text_of(json, "json")), move_limit, game); });
}

morris_status morris_game_of_tables(const char* location, morris_game** game, morris_error* error) {
  return guarded(error, [&] {
    const std::optional<Game> found = game_of_tables(text_of(location, "location"));
    if (!found) throw InputError(std::string(location) + " does not hold the tables of one game");
    open(*found, 0, game);
  });
}

void morris_game_close(morris_game* game) { delete game; }

const char* morris_game_name(const morris_game* game) {
  return game != nullptr ? game->game.name().c_str() : nullptr;
}

int morris_point_count(const morris_game* game) { return game != nullptr ? game->game.point_count() : 0; }

const char* morris_point_name(const morris_game* game, int point) {
  if (point < 0 || point >= morris_point_count(game)) return nullptr;
  return game->game.point_name(static_cast<Point>(point)).c_str();
}

morris_status morris_position_parse(const morris_game* game, const char* text, morris_position* position,
                                    morris_error* error) {
  return guarded(error, [&] {
    required(position, "position") = to_c(parse_position(game_of(game), text_of(text, "text")));
  });
}

morris_status morris_position_text(const morris_game* game, const morris_position* position, char* text,
                                   size_t capacity, morris_error* error) {
  return guarded(
      error, [&] { write_text(to_text(game_of(game), from_c(game_of(game), position)), text, capacity); });
}

morris_status morris_position_fen(const morris_game* game, const morris_position* position, char* text,
                                  size_t capacity, morris_error* error) {
  return guarded(error,
                 [&] { write_text(to_fen(game_of(game), from_c(game_of(game), position)), text, capacity); });
}

morris_status morris_position_key(const morris_game* game, const morris_position* position, uint64_t* key,
                                  morris_error* error) {
  return guarded(
      error, [&] { required(key, "key") = canonical_key(game_of(game), from_c(game_of(game), position)); });
}

morris_status morris_move_parse(const morris_game* game, const char* text, morris_move* move,
                                morris_error* error) {
  return guarded(error,
                 [&] { required(move, "move") = to_c(parse_move(game_of(game), text_of(text, "text"))); });
}

morris_status morris_move_text(const morris_game* game, morris_move move, char* text, size_t capacity,
                               morris_error* error) {
  return guarded(error,
                 [&] { write_text(to_text(game_of(game), from_c(game_of(game), move)), text, capacity); });
}

morris_status morris_legal_moves(const morris_game* game, const morris_position* position, morris_move* moves,
                                 size_t capacity, size_t* count, morris_error* error) {
  return guarded(error, [&] {
    const std::vector<Move> legal = game_of(game).moves(from_c(game_of(game), position));
    std::ranges::transform(legal, room_for(legal.size(), moves, capacity, count).begin(),
                           [](Move move) { return to_c(move); });
  });
}

morris_status morris_play(const morris_game* game, morris_position* position, morris_move move,
                          morris_error* error) {
  return guarded(error, [&] {
    const Game& rules = game_of(game);
    *position = to_c(rules.play(from_c(rules, position), from_c(rules, move)));
  });
}
