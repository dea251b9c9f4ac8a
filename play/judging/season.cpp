// Each player's totals over many games.
#include <fmt/format.h>

#include "morris/analysis.hpp"
#include "play/notation/folding.hpp"

namespace morris {
namespace {

/// Folding alone would make one character of all that ASCII lacks.
std::string key_of(const FoldedText& name) {
  std::string key;
  for (const std::string_view word : split(name.chars())) {
    for (std::size_t i = 0; i < word.size(); ++i)
      key += word[i] == FoldedText::foreign ? name.original(word.substr(i, 1)) : word.substr(i, 1);
    key += ' ';
  }
  return key;
}

void add_moves(PlayerTotals& totals, Color side, const Record& record, const Judgement& judgement) {
  for (std::size_t i = 0; i < record.moves.size(); ++i) {
    const JudgedMove& judged = judgement.moves.at(i);
    if (record.moves[i].before.turn() != side) continue;
    if (!judged.is_judged()) {
      ++totals.unjudged;
    } else if (judged.offered->outcome != Outcome::loss) {
      ++totals.moves;
      if (judged.is_mistake()) ++totals.mistakes;
      if (judged.is_mistake() && judged.offered->outcome == Outcome::win) ++totals.missed_wins;
    }
  }
}

}  // namespace

std::optional<double> PlayerTotals::accuracy() const {
  if (moves == 0) return std::nullopt;
  return static_cast<double>(moves - mistakes) / static_cast<double>(moves);
}

void Season::add(const Game& game, const Record& record, const Judgement& judgement) {
  const Finish finish = finish_of(game, record, judgement);
  for (const Color side : {Color::white, Color::black}) {
    const std::string tag = record.tag(describe(side));
    const FoldedText name(trim(fold(tag), "?").empty() ? fmt::format("({})", describe(side)) : tag);
    PlayerTotals& totals = players_[key_of(name)];
    if (totals.games++ == 0) totals.name = name.original(trim(name.chars()));
    if (finish.winner) {
      ++(finish.winner == side ? totals.wins : totals.losses);
    } else if (finish.kind != Finish::Kind::unfinished) {
      ++totals.draws;
    }
    add_moves(totals, side, record, judgement);
  }
}

std::vector<PlayerTotals> Season::players() const {
  std::vector<PlayerTotals> players;
  players.reserve(players_.size());
  for (const auto& [key, totals] : players_) players.push_back(totals);
  return players;
}

}  // namespace morris
