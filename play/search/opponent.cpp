#include "play/search/opponent.hpp"

#include <algorithm>

namespace morris {
namespace {

/// By how far a move's score falls short of the best. Each point makes it 0.6 times as likely, and beyond
/// these the move is not played.
constexpr std::array<Chance, 6> weights = {1000, 600, 360, 216, 130, 78};
constexpr int worst_gap = weights.size();
/// The deepest that the opponent looks beyond its move.
constexpr int most_plies = 7;

/// Scores the moves and puts the best first. A score that is `worst_gap` below the best is only a bound.
void score_moves(const Rules& rules, Search& search, const Node& node, int plies,
                 std::vector<LikelyMove>& moves) {
  int best = -win_score;
  for (LikelyMove& likely : moves) {
    likely.score = -search.score(after(rules, node, likely.move), plies, -win_score, worst_gap - best);
    best = std::max(best, likely.score);
  }
  std::ranges::stable_sort(moves, std::greater{}, &LikelyMove::score);
}

/// Sets the likelihoods from the scores, blended with `kept` percent of those from the shallower search.
void weigh_moves(std::vector<LikelyMove>& moves, int kept) {
  const auto weight = [best = moves.front().score](const LikelyMove& likely) {
    return best - likely.score < worst_gap ? weights.at(best - likely.score) : 0;
  };
  Chance total = 0;
  for (const LikelyMove& likely : moves) total += weight(likely);
  for (LikelyMove& likely : moves)
    likely.likelihood = (kept * likely.likelihood + (100 - kept) * certain * weight(likely) / total) / 100;
}

}  // namespace

std::vector<LikelyMove> likely_moves(const Definition& game, Search& search, const Node& node,
                                     std::uint64_t allowance) {
  std::vector<LikelyMove> moves;
  for_each_legal_move(game, node.sides, node.clock, [&](Move move) { moves.push_back({move}); });
  for (int plies = 1; plies <= most_plies && !moves.empty(); plies += 2) {
    const std::uint64_t before = search.work();
    score_moves(game.rules, search, node, plies, moves);
    // People favour what looks good at first sight, even after a deeper look.
    weigh_moves(moves, plies == 3 ? 30 : 0);
    const std::uint64_t spent = search.work() - before;
    const auto growth = std::max<std::uint64_t>({12, moves.size(), plies == 1 ? spent / moves.size() : 0});
    if (spent * growth > allowance) break;
  }
  std::erase_if(moves, [](const LikelyMove& likely) { return likely.likelihood == 0; });
  return moves;
}

}  // namespace morris
