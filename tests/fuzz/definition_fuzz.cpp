// Game definitions as saved: one that is accepted must be playable, and its positions must read back.
#include <cstdlib>

#include "morris/notation.hpp"
#include "morris/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace morris;
  std::optional<Game> game;
  try {
    game = parse_game({data, size});
  } catch (const InputError&) {
    return 0;
  }
  Position position = game->start();
  for (int ply = 0; ply < 30 && !game->ending(position); ++ply) {
    const std::vector<Move> moves = game->moves(position);
    position = game->play(position, moves[size % moves.size()]);
    if (parse_position(*game, to_text(*game, position)) != position) std::abort();
  }
  return 0;
}
