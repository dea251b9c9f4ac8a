// Positions and moves in Sanmill's UCI.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "play/notation/folding.hpp"
#include "solver/game/moves.hpp"

namespace morris {

std::vector<Move> split_turn(const Game& game, const Position& position, Move move) {
  Turn turn = to_turn(move);
  if (turn.second_take != no_point) {
    const Bitboard enemy = position.sides().other;
    const bool in_order =
        contains(takeable(game.definition(), enemy), bit(turn.take)) &&
        contains(takeable(game.definition(), enemy & ~bit(turn.take)), bit(turn.second_take));
    if (!in_order) std::swap(turn.take, turn.second_take);
  }
  std::vector<Move> parts = {{turn.from, turn.to}, {.take = turn.take}, {.take = turn.second_take}};
  std::erase(parts, Move{});
  return parts;
}

Match parse_uci_position(const Game& game, std::string_view command) {
  const FoldedText folded(command);
  std::vector<std::string_view> words = split(folded.chars());
  const auto moves = std::ranges::find(words, "moves");
  const std::string_view kind = words.size() > 1 && words[0] == "position" ? words[1] : "";
  const bool from_start = kind == "startpos" && moves == words.begin() + 2;
  if (!from_start && kind != "fen") throw InputError("position needs 'startpos' or 'fen FEN'");
  for (std::string_view& word : words) word = folded.original(word);

  const std::string start =
      from_start ? "start" : fmt::format("{}", fmt::join(words.begin() + 2, moves, " "));
  return replay(game, parse_position(game, start, Color::white),
                std::vector<std::string>(moves == words.end() ? moves : moves + 1, words.end()));
}

}  // namespace morris
