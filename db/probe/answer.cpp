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

/// Greater is better. A move without a depth comes just after those that have the position's own, since it
/// may have that too. If the position has none either, such a win comes after all that have a depth, and such
/// a loss is taken to be the longest. Among wins without a depth, a move that cannot be undone comes first.
std::tuple<Outcome, int, int> merit(const ScoredMove& scored, const Value& position) {
  const Value& value = scored.value;
  const bool wins = value.outcome == Outcome::win;
  const int guess = value.outcome == position.outcome ? position.plies.value_or(INT_MAX) : INT_MAX;
  const int plies = count_of(value).value_or(guess);
  return {value.outcome, wins ? -plies : plies,
          count_of(value)                     ? 2
          : wins && resets_clock(scored.move) ? 1
                                              : 0};
}

/// No move is better than the position, which saves most probes.
std::vector<ScoredMove> score_moves(Prober& prober, const Position& position, const Value& at_best) {
  const Rules& rules = prober.archive().definition().rules;
  const std::vector<Move> moves = prober.archive().game().moves(position);
  std::vector<Value> values;
  // The keys are sorted in place of the moves, which are several times their size.
  std::vector<std::tuple<std::tuple<Outcome, int, int>, int, int>> keys;
  values.reserve(moves.size());
  keys.reserve(moves.size());
  for (const Move move : moves) {
    const Sides next = after(position.sides(), move);
    const int clock = clock_after(rules, position.clock(), move);
    std::optional<Value> reply;
    if (at_best.outcome == Outcome::win) reply = prober.value_if_marked(next, TableKind::losses, clock);
    if (!reply) reply = prober.value_if_marked(next, TableKind::wins, clock);
    const Value& value = values.emplace_back(value_before(move, reply.value_or(Value{})));
    // What follows a capture or a placement breaks ties, which puts a move that ends the game first.
    const int follows = reply ? reply->to_capture.value_or(0) : 0;
    keys.emplace_back(merit({move, value}, at_best), value.outcome == Outcome::win ? -follows : follows,
                      -static_cast<int>(keys.size()));
  }
  std::ranges::sort(keys, std::greater{});
  std::vector<ScoredMove> scored;
  scored.reserve(moves.size());
  for (const auto& key : keys) scored.push_back({moves[-std::get<2>(key)], values[-std::get<2>(key)]});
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
  for (const ScoredMove& scored : moves) {
    if (scored.value.outcome == Outcome::win) lost.push_back(after(sides, scored.move));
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
  if (resets_clock(moves.front().move) || moves.front().value.plies.value_or(1) == 1) return;
  const auto found = std::ranges::find_if(moves, [](const ScoredMove& scored) {
    return scored.value == Value{Outcome::win} && resets_clock(scored.move);
  });
  if (found != moves.end()) std::rotate(moves.begin(), found, found + 1);
}

Answer answer_whole_turn(Prober& prober, const Position& position) {
  const Archive& archive = prober.archive();
  Answer answer{.value = value_of(prober, position)};
  answer.moves = score_moves(prober, position, answer.value);
  if (answer.moves.empty()) return answer;
  if (answer.value == Value{Outcome::win}) prefer_unmeasured_capture(answer.moves);

  const Move move = answer.moves.front().move;
  const Value value = answer.moves.front().value;
  if (value.outcome != answer.value.outcome ||
      (count_of(value) && count_of(answer.value) && count_of(value) != count_of(answer.value)))
    throw disagreement_in(archive, position.subspace());
  answer.progress = value.outcome != Outcome::win || count_of(value) || resets_clock(move) ||
                    !is_cyclic(archive.definition().rules, position.subspace()) ||
                    follow_guide(prober, position.sides(), answer.moves);
  return answer;
}

}  // namespace

DamagedTable disagreement_in(const Archive& archive, const Subspace& subspace) {
  return {archive.path_of({{subspace}}),
          fmt::format("the tables of {} disagree with those of its moves", to_text(subspace))};
}

Answer answer_of(Prober& prober, const Position& position) {
  check_same_game(prober.archive().game(), position);
  if (position.capture_pending()) return answer_pending(prober, position);
  return prober.tables().retrying([&] { return answer_whole_turn(prober, position); });
}

Answer stored_answer(const Database& database, const Position& position, Detail detail) {
  Answer answer = answer_of(database.impl(), position);
  if (detail == Detail::basic) return answer;
  add_fifty_moves(database, position, answer);
  add_ranks(database.impl(), position, answer);
  return answer;
}

std::span<ScoredMove> draws_in(Answer& answer) {
  return std::ranges::equal_range(answer.moves, Outcome::draw, std::greater{},
                                  [](const ScoredMove& scored) { return scored.value.outcome; });
}

Value value_of_move(const Database& database, const Position& position, Move move) {
  const Position next = database.game().play(position, move);
  Value value = next.capture_pending() ? database.probe(next) : value_before(move, database.probe(next));
  value.fifty_moves = fifty_moves_of(database, position, move, value);
  return value;
}

Value value_of(Prober& prober, const Position& position) {
  check_same_game(prober.archive().game(), position);
  if (position.capture_pending()) return answer_pending(prober, position).value;
  // The rules draw this game whatever the tables say, and whether or not they are there.
  const Definition& game = prober.archive().definition();
  if (is_out_of_time(game.rules, position.clock()) && !termination_of(game, position.sides())) return {};
  return prober.value(position.sides(), position.clock());
}

}  // namespace morris
