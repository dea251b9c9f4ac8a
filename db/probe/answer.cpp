#include "db/probe/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <functional>
#include <tuple>

#include "db/probe/guide.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// Greater is better. A move without a depth comes just after those that have the position's own, `plies`,
/// since it may have that too. Without that, a win comes after all that have a depth, and a loss is taken to
/// be the longest. Among wins without a depth, a move that cannot be undone comes first.
std::tuple<Outcome, int, int> merit(const ScoredMove& scored, const Value& position) {
  const auto& [move, value] = scored;
  const bool wins = value.outcome == Outcome::win;
  const int guess = value.outcome == position.outcome ? position.plies.value_or(INT_MAX) : INT_MAX;
  const int plies = value.plies.value_or(guess);
  return {value.outcome, wins ? -plies : plies, value.plies ? 2 : wins && resets_clock(move) ? 1 : 0};
}

/// No move is better than the position, which saves most probes.
std::vector<ScoredMove> score_moves(Prober& prober, const Position& position, const Value& at_best) {
  const Rules& rules = prober.folder().definition().rules;
  std::vector<ScoredMove> scored;
  for (const Move move : prober.folder().game().moves(position)) {
    const Sides next = after(position.sides(), move);
    const int clock = clock_after(rules, position.clock(), move);
    std::optional<Value> value;
    if (at_best.outcome == Outcome::win) value = prober.value_if_marked(next, Marks::losses, clock);
    if (!value) value = prober.value_if_marked(next, Marks::wins, clock);
    scored.push_back({move, value_before(value.value_or(Value{}))});
  }
  const auto sort = [&] {
    std::ranges::stable_sort(scored, std::greater{},
                             [&](const ScoredMove& move) { return merit(move, at_best); });
  };
  sort();
  if (rules.move_limit == 0) return scored;

  // What follows a capture or a placement only breaks ties, which puts a move that ends the game first.
  for (auto& [move, value] : scored) {
    if (value.plies && resets_clock(move)) value.plies = 1;
  }
  sort();
  return scored;
}

/// No table holds half a turn, so its value is that of its best move, whose depth is sure only if no move of
/// the same outcome lacks one.
Answer answer_pending(Prober& prober, const Position& position) {
  Answer answer{.moves = score_moves(prober, position, {Outcome::win})};
  if (answer.moves.empty()) throw InputError("a capture is pending, but there is nothing to take");
  answer.value = answer.moves.front().value;
  for (const ScoredMove& scored : answer.moves) {
    if (scored.value.outcome == answer.value.outcome && !scored.value.plies) answer.value.plies.reset();
  }
  return answer;
}

/// Where no winning move has a depth or is a capture: puts one that makes progress first, if there is a
/// guide.
bool follow_guide(Prober& prober, const Sides& sides, std::vector<ScoredMove>& moves) {
  std::vector<Sides> lost;
  for (const auto& [move, value] : moves) {
    if (value.outcome == Outcome::win) lost.push_back(after(sides, move));
  }
  std::optional<Guide> guide = Guide::find(prober, subspace_of(lost.front()));
  if (!guide) return false;
  const auto best = moves.begin() + static_cast<std::ptrdiff_t>(guide->nearest(lost));
  std::rotate(moves.begin(), best, best + 1);
  return true;
}

/// A slide is sure to shorten the win only if no winning move lacks a depth. One that does, and cannot be
/// undone, then goes first.
void prefer_unmeasured_capture(std::vector<ScoredMove>& moves) {
  const auto& [best, value] = moves.front();
  if (resets_clock(best) || value.plies.value_or(1) == 1) return;
  const auto found = std::ranges::find_if(moves, [](const ScoredMove& scored) {
    return scored.value == Value{Outcome::win} && resets_clock(scored.move);
  });
  if (found != moves.end()) std::rotate(moves.begin(), found, found + 1);
}

Answer answer_whole_turn(Prober& prober, const Position& position) {
  const Folder& folder = prober.folder();
  Answer answer{.value = value_of(prober, position)};
  answer.moves = score_moves(prober, position, answer.value);
  if (answer.moves.empty()) return answer;
  if (answer.value == Value{Outcome::win}) prefer_unmeasured_capture(answer.moves);

  const auto& [move, value] = answer.moves.front();
  if (value.outcome != answer.value.outcome ||
      (value.plies && answer.value.plies && value.plies != answer.value.plies)) {
    throw DamagedTable(
        folder.path_of({{position.subspace()}}),
        fmt::format("the tables of {} disagree with those of its moves", to_text(position.subspace())));
  }
  answer.progress = value.outcome != Outcome::win || value.plies || resets_clock(move) ||
                    !is_cyclic(folder.definition().rules, position.subspace()) ||
                    follow_guide(prober, position.sides(), answer.moves);
  return answer;
}

}  // namespace

Answer answer_of(Prober& prober, const Position& position) {
  check_same_game(prober.folder().game(), position);
  if (position.capture_pending()) return answer_pending(prober, position);
  return prober.tables().retrying([&] { return answer_whole_turn(prober, position); });
}

Value value_of(Prober& prober, const Position& position) {
  check_same_game(prober.folder().game(), position);
  if (position.capture_pending()) return answer_pending(prober, position).value;
  // The rules draw this game whatever the tables say, and whether or not they are there.
  const Definition& game = prober.folder().definition();
  if (is_out_of_time(game.rules, position.clock()) && !ending_of(game, position.sides())) return {};
  return prober.value(position.sides(), position.clock());
}

}  // namespace morris
