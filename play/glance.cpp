#include "play/glance.hpp"

#include <algorithm>

#include "solver/game/moves.hpp"

namespace morris {
namespace {

constexpr int final_score(const Ending& ending) {
  return ending.outcome == Outcome::draw ? 0 : -Glance::win_score;
}

}  // namespace

// Two enemies side by side take a step from each other, which leaves the lead as it is. So a side's steps can
// be counted from its own pieces alone: each adds its lines, less two for each friend beside it.
Glance::Glance(const Definition& game) : game_(game), steps_(3) {
  for (int byte = 0; byte < 3; ++byte) {
    for (Bitboard set = 0; set < 256; ++set) {
      for (const Point point : Points(game.board.all())) {
        const Bitboard beside = game.board.neighbours(point);
        steps_[byte][set][point] =
            static_cast<std::int8_t>((byte == 0 ? count(beside) : 0) - 2 * count(beside & set << 8 * byte));
      }
    }
  }
}

inline Glance::Steps Glance::steps_beside(Bitboard pieces) const {
  const Steps& low = steps_[0][pieces & 0xFF];
  const Steps& middle = steps_[1][pieces >> 8 & 0xFF];
  const Steps& high = steps_[2][pieces >> 16];
  Steps sum{};
  for (std::size_t i = 0; i < sum.size(); ++i)
    sum[i] = static_cast<std::int8_t>(low[i] + middle[i] + high[i]);
  return sum;
}

int Glance::worth(Bitboard pieces, int hand) const {
  const Steps beside = steps_beside(pieces);
  const Steps alone = steps_beside(0);
  int twice = 0;
  for (const Point point : Points(pieces)) twice += beside[point] + alone[point];
  return piece_score * (count(pieces) + hand) + twice / 2;
}

/// The moves of `for_each_move`, as `visit(gain, move)`.
template <class Visit>
void Glance::for_each_option(const Sides& sides, Visit&& visit) {
  const Board& board = game_.board;
  const Bitboard empty = board.all() & ~(sides.mover | sides.other);
  const Steps own = steps_beside(sides.mover);
  const bool flies = game_.rules.flies(count(sides.mover), sides.mover_hand);
  work_ += flies ? 36 : 12;
  Bitboard closing = 0;
  for (const Bitboard mill : board.mills()) {
    const Bitboard gap = mill & ~sides.mover;
    closing |= (gap & (gap - 1)) == 0 ? gap : 0;
  }
  const auto arrive = [&](Point from, Bitboard standing, Bitboard targets, int gain) {
    for (const Point to : Points(targets & ~closing)) visit(gain + own[to], Move{from, to});
    for (const Point to : Points(targets & closing)) {
      const int earned = captures_earned(game_, standing, to);
      if (earned == 0) {
        visit(gain + own[to], Move{from, to});
        continue;
      }
      const Steps theirs = steps_beside(sides.other);
      for_each_capture(game_, sides.other, earned, [&](Point take, Point second) {
        int taken = take == no_point ? 0 : piece_score + theirs[take];
        if (second != no_point) taken += piece_score + steps_beside(sides.other & ~bit(take))[second];
        visit(gain + own[to] + taken, Move{from, to, take, second});
      });
    }
  };
  if (sides.mover_hand > 0) arrive(no_point, sides.mover, empty, 0);
  if (!game_.rules.may_move(sides.mover_hand)) return;
  for (const Point from : Points(sides.mover)) {
    // The piece is no longer a friend beside the point that it slides to.
    arrive(from, sides.mover & ~bit(from), empty & board.neighbours(from), 2 - own[from]);
    if (flies) arrive(from, sides.mover & ~bit(from), empty & ~board.neighbours(from), -own[from]);
  }
}

int Glance::score(const Sides& sides, int plies, int least, int most) {
  return search(sides, worth(sides.mover, sides.mover_hand) - worth(sides.other, sides.other_hand), plies,
                least, most);
}

int Glance::search(const Sides& sides, int lead, int plies, int least, int most) {
  if (const auto ending = evident_ending(game_, sides)) return final_score(*ending);
  if (plies == 0) return lead;
  // At the last ply the greatest gain is the best move, unless one can end the game.
  const bool may_end =
      game_.rules.row_wins || count(sides.other) + sides.other_hand < min_pieces + game_.rules.most_taken() ||
      (game_.rules.full_board_draws && count(sides.mover | sides.other) + 1 == game_.board.size());
  if (plies == 1 && !may_end) {
    int greatest = -win_score;
    for_each_option(sides, [&](int gain, Move) { greatest = std::max(greatest, gain); });
    return greatest == -win_score ? final_score(blocked_ending(game_)) : lead + greatest;
  }
  std::vector<Option>& options = options_.at(plies);
  options.clear();
  for_each_option(sides, [&](int gain, Move move) { options.push_back({gain, move}); });
  if (options.empty()) return final_score(blocked_ending(game_));
  int best = -win_score;
  for (auto next = options.begin(); next != options.end() && best < most; ++next) {
    std::iter_swap(next, std::ranges::max_element(next, options.end(), {}, &Option::gain));
    best = std::max(best, -search(after(sides, next->move), -lead - next->gain, plies - 1, -most,
                                  -std::max(least, best)));
  }
  return best;
}

}  // namespace morris
