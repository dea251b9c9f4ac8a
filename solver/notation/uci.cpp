#include "solver/notation/uci.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "solver/notation/decoding.hpp"

namespace morris {

UciPosition parse_uci_position(const Game& game, std::string_view text) {
  const FoldedText folded(text);
  std::vector<std::string_view> words = split(folded.chars());
  const auto moves = std::ranges::find(words, "moves");
  const bool from_start = moves - words.begin() == 1 && words[0] == "startpos";
  if (!from_start && (words.empty() || words[0] != "fen"))
    throw InputError("position needs 'startpos' or 'fen FEN'");
  const auto first_move = moves == words.end() ? moves : moves + 1;
  for (std::string_view& word : words) word = folded.original(word);

  const std::string setup =
      from_start ? "start" : fmt::format("{}", fmt::join(words.begin() + 1, moves, " "));
  UciPosition parsed{parse_position(game, setup, Color::white)};
  Position position = parsed.start;
  for (auto word = first_move; word != words.end(); ++word) {
    try {
      position = game.play(position, parsed.moves.emplace_back(parse_move(game, *word)));
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", word - moves, error.what()));
    }
  }
  return parsed;
}

}  // namespace morris
