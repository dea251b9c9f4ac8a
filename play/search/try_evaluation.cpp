#include "play/search/try_evaluation.hpp"

#include <algorithm>
#include <cmath>

namespace morris {
namespace {

/// The moves of one position lead to one row of wins, and so share the decoding of a block. Most other
/// entries need one of their own.
constexpr std::uint64_t shared_block_work = 400;
constexpr std::uint64_t block_work = 3000;

// These weights were fitted by play against a search of eight plies that prizes free steps more than
// `Evaluation` does.
constexpr int rank_bonus = 3;
constexpr int enough_steps = 10;
constexpr int cramp_penalty = 2;
/// A side that flies is hard to trap, and can set few traps.
constexpr int flying_penalty = 25;
constexpr int greatest_lead = 3 * piece_score;
constexpr int even_lead = 6;
constexpr int lead_scale = 25;
constexpr int greatest_percent = 80;

/// A loss of more plies than this is no harder to convert.
constexpr int long_loss = 80;

}  // namespace

TryEvaluation::TryEvaluation(const Database& database, const Position& position, Outcome outcome)
    : tables_(database),
      game_(database.game().definition()),
      outcome_(outcome),
      ranked_(outcome == Outcome::draw && tables_.has_ranks(position)) {}

bool TryEvaluation::keeps(const Node& node) {
  if (outcome_ == Outcome::loss) return true;
  work_ += shared_block_work / 2;
  return !tables_.wins(node.sides, node.clock);
}

bool TryEvaluation::improves(const Node& node) {
  const bool drawn = outcome_ == Outcome::draw;
  work_ += drawn ? shared_block_work : block_work;
  return drawn ? tables_.wins(node.sides, node.clock) : !tables_.loses(node.sides, node.clock);
}

int TryEvaluation::table_bonus(const Sides& sides) {
  if (outcome_ == Outcome::loss) {
    work_ += block_work;
    return std::min(tables_.length_of_win(sides).value_or(long_loss), long_loss) - long_loss;
  }
  if (!ranked_) return 0;
  work_ += 2 * block_work;
  try {
    return -rank_bonus * tables_.rank(sides);
  } catch (const MissingTable&) {
    return 0;
  }
}

// A cramped side must soon repeat its moves. The curve is shaped like the logistic, but needs only a square
// root, which every machine rounds alike.
Chance TryEvaluation::estimate(const Sides& sides, int score, int bonus) const {
  const Bitboard empty = game_.board.all() & ~(sides.mover | sides.other);
  int steps = sides.mover_hand;
  for (const Point point : Points(sides.mover)) steps += count(game_.board.neighbours(point) & empty);
  int lead = std::clamp(score, -greatest_lead, greatest_lead) + bonus - even_lead;
  lead -= cramp_penalty * std::max(0, enough_steps - steps);
  if (game_.rules.flies(count(sides.mover), sides.mover_hand)) lead -= flying_penalty;
  if (game_.rules.flies(count(sides.other), sides.other_hand)) lead -= flying_penalty;
  const auto tilt = static_cast<Chance>(static_cast<double>(certain * lead) /
                                        std::sqrt(lead * lead + lead_scale * lead_scale));
  return (certain + tilt) * greatest_percent / 200;
}

}  // namespace morris
