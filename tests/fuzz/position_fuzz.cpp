// Positions and moves in every notation: whatever is accepted must read back the same.
#include <cstdlib>

#include "morris/notation.hpp"
#include "morris/play.hpp"

namespace morris {
namespace {

template <class Parse>
auto unless_refused(Parse&& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void check(const Game& game, std::string_view text) {
  if (const auto position = unless_refused([&] { return parse_position(game, text); })) {
    if (parse_position(game, to_text(game, *position)) != *position) std::abort();
    if (game.point_count() == max_points && parse_position(game, to_fen(game, *position)) != *position)
      std::abort();
  }
  if (const auto move = unless_refused([&] { return parse_move(game, text); })) {
    if (parse_move(game, to_text(game, *move)) != *move) std::abort();
  }
  if (const auto uci =
          unless_refused([&] { return parse_uci_position(game, "position " + std::string(text)); })) {
    Position position = uci->positions().front();
    for (const Move move : uci->moves()) position = game.play(position, move);
    if (position != uci->position()) std::abort();
  }
}

}  // namespace
}  // namespace morris

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const morris::Game standard = morris::Game::built_in("nine-mens-morris");
  static const morris::Game small = morris::Game::built_in("nine-holes");
  static const morris::Game variant =
      morris::Game::from_json(R"({"base": "morabaraba", "double-mill": "takes-two", "move-limit": 100})");
  morris::check(variant, {data, size});
  morris::check(standard, {data, size});
  morris::check(small, {data, size});
  return 0;
}
