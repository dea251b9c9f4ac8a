// Positions and moves in Sanmill's UCI.
#include <algorithm>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "play/notation/others/positions.hpp"
#include "solver/game/moves.hpp"

namespace morris {

std::vector<Move> split_turn(const Game& game, const Position& position, Move move) {
  Move turn = move.sorted();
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

std::vector<Move> turns_beginning_with(const Game& game, const Position& position,
                                       const std::vector<Move>& actions) {
  std::vector<Move> turns = game.moves(position);
  std::erase_if(turns, [&](Move turn) {
    return std::ranges::none_of(actions, [&](Move action) {
      return action == turn || action == split_turn(game, position, turn).front();
    });
  });
  return turns;
}

bool looks_like_uci_position(std::string_view chars) {
  if (!skip(chars, "position ")) return false;
  chars = trim(chars);
  return chars.starts_with("startpos") ||
         (chars.starts_with("fen ") && chars.find('/') != std::string_view::npos);
}

std::string take_uci_start(const FoldedText& text, std::string_view& chars) {
  const std::vector<std::string_view> words = split(chars);
  const auto moves = std::ranges::find(words, "moves");
  const auto before_moves = moves - words.begin();
  const std::string_view kind = before_moves > 1 && words[0] == "position" ? words[1] : "";
  chars.remove_prefix(moves == words.end() ? chars.size() : moves->end() - chars.begin());
  if (kind == "startpos" && before_moves == 2) return "start";
  if (kind != "fen" || before_moves == 2) return "";
  return std::string(text.original({words[2].begin(), (moves - 1)->end()}));
}

Match parse_uci_position(const Game& game, std::string_view command) {
  const FoldedText folded(command);
  std::string_view chars = folded.chars();
  const std::string start = take_uci_start(folded, chars);
  if (start.empty() || looks_like_uci_position(fold(start))) throw InputError(uci_start_needed);
  std::vector<std::string> moves;
  for (const std::string_view word : split(chars)) moves.emplace_back(folded.original(word));
  return replay(game, parse_position(game, start, Color::white), moves);
}

}  // namespace morris
