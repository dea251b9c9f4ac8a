#include "tests/reference/reference_ranks.hpp"

#include <algorithm>
#include <utility>

#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// The score of a loss, which is below every rank. From a draw, a move that does not draw loses.
constexpr int lost = -1000;

/// The highest ranks that the side to move, and the other, are known to force by leaving the present endgame.
struct Claims {
  int mover = lost;
  int other = lost;

  bool operator==(const Claims&) const = default;
};

class Ranker {
 public:
  Ranker(const Definition& game, const EndgameOrder& endgames) : game_(game), endgames_(endgames) {}

  /// Ranks draws that lead only to each other, and to the draws of earlier calls.
  void rank(const std::vector<Sides>& draws) {
    claims_.clear();
    for (const Sides& sides : draws) claims_[sides] = {};
    for (bool changed = true; std::exchange(changed, false);) {
      for (auto& [sides, claims] : claims_) {
        const Claims raised = claims_of(sides);
        changed = changed || raised != claims;
        claims = raised;
      }
    }
    for (const auto& [sides, claims] : claims_) {
      const int present = endgames_.rank_of(count(sides.mover), count(sides.other));
      ranks[sides] = std::max(claims.mover, std::min(present, -claims.other));
    }
  }

  std::map<Sides, int> ranks;

 private:
  [[nodiscard]] Claims claims_of(const Sides& sides) const {
    if (termination_of(game_, sides)) return {0, 0};
    Claims best{lost, -lost};
    for_each_move(game_, sides, [&](Move move) {
      const Sides next = after(sides, move);
      Claims child{-lost, lost};
      if (const auto known = ranks.find(next); known != ranks.end()) child = {known->second, -known->second};
      if (const auto open = claims_.find(next); open != claims_.end()) child = open->second;
      best = {std::max(best.mover, child.other), std::min(best.other, child.mover)};
    });
    return best;
  }

  const Definition& game_;
  const EndgameOrder& endgames_;
  std::map<Sides, Claims> claims_;
};

}  // namespace

std::map<Sides, int> reference_ranks(const Definition& game, const ReferenceSolver& values,
                                     const EndgameOrder& endgames) {
  // A placement lowers the hands, and a capture the pieces on the board.
  std::map<std::pair<int, int>, std::vector<Sides>> stages;
  for (const Sides& sides : values.positions()) {
    if (values.value(sides).outcome == Outcome::draw)
      stages[{sides.mover_hand + sides.other_hand, count(sides.mover | sides.other)}].push_back(sides);
  }
  Ranker ranker(game, endgames);
  for (const auto& [stage, draws] : stages) ranker.rank(draws);
  return std::move(ranker.ranks);
}

}  // namespace morris
