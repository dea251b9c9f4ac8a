#include "play/search.hpp"

#include <algorithm>
#include <array>

#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// A win scores this, less its distance in plies.
constexpr int win_score = 100'000;
constexpr int decided_score = win_score / 2;

constexpr int piece_score = 100;
constexpr int open_mill_score = 12;
constexpr int slide_score = 5;

class Searcher {
 public:
  Searcher(const Definition& game, SearchEffort effort)
      : game_(game), budget_(effort.positions), moves_(static_cast<std::size_t>(effort.plies) + 1) {}

  [[nodiscard]] std::uint64_t visited() const { return visited_; }
  [[nodiscard]] bool exhausted() const { return visited_ > budget_; }

  /// Negamax. The result means nothing if the budget ran out on the way.
  int score(const Sides& sides, int clock, int plies_left, int ply, int alpha, int beta) {
    ++visited_;
    if (const auto ending = evident_ending(game_, sides)) return final_score(*ending, ply);
    if (is_out_of_time(game_.rules, clock)) return final_score(ending_of(game_, sides, clock).value(), ply);
    if (plies_left == 0) return estimate(sides);

    std::vector<Move>& moves = moves_[static_cast<std::size_t>(ply)];
    moves.clear();
    for_each_move(game_, sides, [&](Move move) { moves.push_back(move); });
    if (moves.empty()) return final_score(blocked_ending(game_), ply);
    for (auto next = moves.begin(); next != moves.end() && !exhausted(); ++next) {
      std::iter_swap(next, std::max_element(next, moves.end(), [&](Move a, Move b) {
                       return promise(a, ply) < promise(b, ply);
                     }));
      alpha = std::max(alpha, -score(after(sides, *next), clock_after(game_.rules, clock, *next),
                                     plies_left - 1, ply + 1, -beta, -alpha));
      if (alpha >= beta) {
        refutations_[ply % 2][next->to] += plies_left * plies_left;
        break;
      }
    }
    return alpha;
  }

 private:
  static int final_score(const Ending& ending, int ply) {
    return ending.outcome == Outcome::draw ? 0 : ply - win_score;
  }

  /// Captures are tried first, and then the points where moves have refuted most.
  [[nodiscard]] std::pair<bool, int> promise(Move move, int ply) const {
    return {move.take != no_point, refutations_[ply % 2][move.to]};
  }

  [[nodiscard]] int estimate(const Sides& sides) const {
    const Bitboard empty = game_.board.all() & ~(sides.mover | sides.other);
    return strength(sides.mover, sides.mover_hand, empty) - strength(sides.other, sides.other_hand, empty);
  }

  [[nodiscard]] int strength(Bitboard pieces, int hand, Bitboard empty) const {
    int total = piece_score * (count(pieces) + hand);
    for (const Point point : Points(pieces))
      total += slide_score * count(game_.board.neighbours(point) & empty);
    for (const Bitboard mill : game_.board.mills()) {
      const Bitboard gap = mill & ~pieces;
      if (std::has_single_bit(gap) && contains(empty, gap)) total += open_mill_score;
    }
    return total;
  }

  const Definition& game_;
  std::uint64_t budget_;
  std::uint64_t visited_ = 0;
  /// A list per ply, so that the search stops allocating once it has warmed up.
  std::vector<std::vector<Move>> moves_;
  std::array<std::array<int, max_points>, 2> refutations_{};
};

}  // namespace

// Deepens a ply at a time, with the best move so far in front. A round cut short by the budget still counts:
// any move that it finished and found better has beaten that one.
SearchResult search(const Game& game, const Position& position, std::vector<Move> candidates,
                    SearchEffort effort, Random& random) {
  // std::shuffle differs between standard libraries.
  for (std::size_t left = candidates.size(); left > 1; --left) {
    std::swap(candidates[left - 1], candidates[random() % left]);
  }
  Searcher searcher(game.definition(), effort);
  int completed = 0;
  while (completed < effort.plies && candidates.size() > 1) {
    int best = -2 * win_score;
    for (auto next = candidates.begin(); next != candidates.end(); ++next) {
      const int score = -searcher.score(after(position.sides(), *next),
                                        clock_after(rules_of(game), position.clock(), *next), completed, 1,
                                        -2 * win_score, -best);
      if (searcher.exhausted()) return {candidates.front(), completed, searcher.visited()};
      if (score > best) std::rotate(candidates.begin(), next, next + 1);
      best = std::max(best, score);
    }
    ++completed;
    if (std::abs(best) > decided_score) break;
  }
  return {candidates.at(0), completed, searcher.visited()};
}

}  // namespace morris
