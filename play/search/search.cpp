#include "play/search/search.hpp"

#include <algorithm>

namespace morris {
namespace {

constexpr int final_score(const Termination& termination) {
  return termination.outcome == Outcome::draw ? 0 : -win_score;
}

/// The mover's open mills, less the other side's.
int open_mill_lead(const Board& board, const Sides& sides) {
  return count(board.mill_gaps(sides.mover) & ~sides.other) -
         count(board.mill_gaps(sides.other) & ~sides.mover);
}

}  // namespace

bool Search::may_end_next_ply(const Node& node) const {
  const Rules& rules = game_.rules;
  const Sides& sides = node.sides;
  return rules.row_wins || count(sides.other) + sides.other_hand < min_pieces + rules.most_taken() ||
         (rules.full_board_draws && count(sides.mover | sides.other) + 1 == game_.board.size()) ||
         is_out_of_time(rules, node.clock + 1);
}

// Most of a search's time is spent here. Within `negamax` the loop would be short of registers.
[[gnu::flatten, gnu::noinline]] int Search::greatest_gain(const Sides& sides) const {
  const Evaluation::Mobility own = evaluation_.mobility_beside(sides.mover);
  int greatest = -win_score;
  for_each_move(game_, sides,
                [&](Move move) { greatest = std::max(greatest, evaluation_.gain(sides, own, move)); });
  return greatest;
}

// Without `flatten`, the move generator stays out of line and the search takes a tenth longer.
[[gnu::flatten]] int Search::negamax(const Node& node, int evaluation, int plies, int alpha, int beta) {
  const Sides& sides = node.sides;
  if (const auto termination = evident_termination(game_, sides)) return final_score(*termination);
  if (is_out_of_time(game_.rules, node.clock))
    return final_score(termination_of(game_, sides, node.clock).value());
  if (plies == 0)
    return evaluation + (open_mill_score_ != 0 ? open_mill_score_ * open_mill_lead(game_.board, sides) : 0);

  work_ += game_.rules.flies(count(sides.mover), sides.mover_hand) ? 36 : 12;
  // At the last ply the greatest gain is the best move, so no move need be made.
  if (plies == 1 && open_mill_score_ == 0 && !may_end_next_ply(node)) {
    const int greatest = greatest_gain(sides);
    return greatest == -win_score ? final_score(blocked_termination(game_)) : evaluation + greatest;
  }

  const Evaluation::Mobility own = evaluation_.mobility_beside(sides.mover);
  std::vector<OrderedMove>& moves = moves_.at(plies);
  moves.clear();
  for_each_move(game_, sides,
                [&](Move move) { moves.push_back({evaluation_.gain(sides, own, move), move}); });
  if (moves.empty()) return final_score(blocked_termination(game_));
  int best = -win_score;
  for (auto next = moves.begin(); next != moves.end() && best < beta && !is_exhausted(); ++next) {
    std::iter_swap(next, std::ranges::max_element(next, moves.end(), {}, &OrderedMove::gain));
    best = std::max(best, -negamax(after(game_.rules, node, next->move), -evaluation - next->gain, plies - 1,
                                   -beta, -std::max(alpha, best)));
  }
  return best;
}

// Each iteration has the best move so far in front, so one that the budget cuts short still counts: any move
// that it found better has beaten that one. Stopping at the first decided score gives the quickest win, or
// else the move that held out longest.
Move Search::best_move(const Position& position, std::vector<Move> candidates, int plies, Random& random) {
  // std::shuffle differs between standard libraries.
  for (std::size_t left = candidates.size(); left > 1; --left)
    std::swap(candidates[left - 1], candidates[random() % left]);
  const Node root{position.sides(), position.clock()};
  for (int depth = 0; depth < plies && candidates.size() > 1; ++depth) {
    int best = -win_score;
    for (auto next = candidates.begin(); next != candidates.end() && best < win_score; ++next) {
      const int found = -score(after(game_.rules, root, *next), depth, -win_score, -best);
      if (is_exhausted()) return candidates.front();
      if (found > best) std::rotate(candidates.begin(), next, next + 1);
      best = std::max(best, found);
    }
    if (std::abs(best) == win_score) break;
  }
  return candidates.at(0);
}

}  // namespace morris
