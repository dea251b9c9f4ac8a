#include "solver/game/endgames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "morris/text.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// The endgames with unequal numbers of pieces, each with the greater number first.
std::vector<PieceCounts> unequal_endgames(const Definition& game) {
  std::vector<PieceCounts> endgames;
  for (const Subspace& subspace : endgame_subspaces(game, max_pieces)) {
    if (subspace.mover > subspace.other) endgames.emplace_back(subspace.mover, subspace.other);
  }
  return endgames;
}

}  // namespace

std::optional<std::string> why_no_ranks(const Game& game) {
  const Rules& rules = rules_of(game);
  if (has_ranks(rules)) return std::nullopt;
  if (rules.move_limit != 0)
    return fmt::format("{} has no ranks: the limit ends every drawn game, and such a draw has rank 0",
                       describe(game));
  if (rules.row_wins)
    return fmt::format("{} has no ranks: nothing is captured, so it has only one ending", game.title());
  return fmt::format(
      "{} has no ranks: pieces may slide while others are in hand, so play need never reach an ending",
      game.title());
}

void check_has_ranks(const Game& game) {
  if (const auto reason = why_no_ranks(game)) throw InputError(*reason);
}

// Of equal scores, as where every position is won, the greater surplus of pieces is better, and then the
// fewer pieces.
EndgameOrder EndgameOrder::by_score(const Definition& game,
                                    const std::function<double(const Subspace&)>& lead) {
  std::vector<std::tuple<double, int, int, PieceCounts>> scored;
  for (auto [own, other] : unequal_endgames(game)) {
    const double score = lead({own, other, 0, 0}) - lead({other, own, 0, 0});
    if (score < 0) std::swap(own, other);
    scored.emplace_back(std::abs(score), own - other, -own, PieceCounts(own, other));
  }
  std::ranges::sort(scored);
  std::vector<PieceCounts> ascending(scored.size());
  std::ranges::transform(scored, ascending.begin(),
                         [](const auto& endgame) { return std::get<PieceCounts>(endgame); });
  return EndgameOrder(ascending);
}

bool EndgameOrder::fits(const Definition& game) const {
  std::vector<PieceCounts> endgames = ascending_;
  for (auto& [own, other] : endgames) {
    if (own < other) std::swap(own, other);
  }
  std::ranges::sort(endgames);
  return endgames == unequal_endgames(game);
}

int EndgameOrder::rank_of(int own, int other) const {
  for (int number = 1; number <= top(); ++number) {
    if (ascending_[number - 1] == PieceCounts(own, other)) return number;
    if (ascending_[number - 1] == PieceCounts(other, own)) return -number;
  }
  return 0;
}

Rank EndgameOrder::rank(int number) const {
  if (number == 0) return {};
  const auto [own, other] = ascending_.at(std::abs(number) - 1);
  return number > 0 ? Rank{number, own, other} : Rank{number, other, own};
}

}  // namespace morris
