// Judges a record move by move.

#include <fmt/format.h>

#include <algorithm>

#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "play/move_value.hpp"
#include "play/notation/others/numbered_points.hpp"
#include "play/records/variant.hpp"

namespace morris {
namespace {

void name_best_try(const Database& database, const Position& position, JudgedMove& judged) {
  const TriedAnswer tried = query_tries(database, position);
  const std::vector<std::optional<Rank>>& ranks = tried.ranked.move_ranks;
  const auto best = judged.is_inaccuracy() ? std::ranges::max_element(ranks) - ranks.begin() : 0;
  judged.best = tried.ranked.answer.moves.at(best).move;
  judged.best_try = tried.tries.at(best);
}

/// Replaces the values with those under the 50-move rule, if both are known. Says whether that changed any.
bool apply_fifty_move_rule(JudgedMove& judged) {
  const auto is = [&](FiftyMoves rule) {
    return judged.offered_fifty_moves == rule || judged.fifty_moves == rule;
  };
  if (is(FiftyMoves::unknown) || !is(FiftyMoves::draws)) return false;
  if (std::exchange(judged.offered_fifty_moves, FiftyMoves::safe) == FiftyMoves::draws)
    judged.offered = Value{};
  if (std::exchange(judged.fifty_moves, FiftyMoves::safe) == FiftyMoves::draws) judged.value = Value{};
  return true;
}

Move best_under_fifty_move_rule(const RankedAnswer& ranked) {
  const std::vector<ScoredMove>& moves = ranked.answer.moves;
  const auto outcome = [&](const ScoredMove& scored) {
    return under(ranked.moves_fifty_moves.at(&scored - moves.data()), scored.value.outcome);
  };
  return std::ranges::max_element(moves, {}, outcome)->move;
}

void judge_move(const Database& database, const RecordedMove& played, Judging judging,
                bool has_fifty_move_rule, JudgedMove& judged) {
  const Position next = database.game().play(played.before, played.move);
  const bool whole = !next.capture_pending();
  const auto [value, to_capture] = value_of_move(database, played.move, next);
  judged.value = value;
  judged.to_capture = to_capture;
  judged.fifty_moves = fifty_moves_of(database, played.before, played.move, value);
  judged.offered = database.probe(played.before);
  judged.offered_to_capture = database.to_capture(played.before);
  judged.offered_fifty_moves = fifty_moves_of(database, played.before, *judged.offered);
  const bool is_drawn_by_rule = has_fifty_move_rule && apply_fifty_move_rule(judged);
  if (judging == Judging::values) return;
  if (is_drawn_by_rule) {
    judged.best = judged.is_mistake() || !whole
                      ? best_under_fifty_move_rule(query_ranks(database, played.before))
                      : played.move;
    return;
  }

  if (judged.offered->outcome == Outcome::draw) judged.offered_rank = rank_of(database, played.before);
  if (value.outcome == Outcome::draw) judged.rank = rank_of(database, next);
  if (whole && judged.rank) judged.rank = -*judged.rank;

  // A move that is as good as any is its own best, which spares asking about the others.
  if (whole && judged.value == judged.offered && to_capture == judged.offered_to_capture &&
      !judged.is_inaccuracy()) {
    judged.best = played.move;
    return;
  }
  const RankedAnswer ranked = query_ranks(database, played.before);
  judged.best = has_fifty_move_rule && ranked.fifty_moves == FiftyMoves::holds
                    ? best_under_fifty_move_rule(ranked)
                    : ranked.answer.moves.at(0).move;
  try {
    if (judged.offered->outcome == Outcome::draw) name_best_try(database, played.before, judged);
  } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): any perfect move will do
  }
}

std::string ending_text(const std::optional<Rank>& rank) {
  return rank && rank->number != 0 ? fmt::format("{} pieces against {}", rank->own, rank->other)
                                   : "a level ending";
}

}  // namespace

Judgement judge(const Database& database, const Record& record, Judging judging, const Job& job) {
  const bool has_fifty_move_rule = has_sanmill_draws(database.game(), record);
  Judgement judgement;
  for (const RecordedMove& played : record.moves) {
    if ((job.cancel != nullptr && *job.cancel) || (job.should_cancel && job.should_cancel()))
      throw Cancelled();
    JudgedMove& judged = judgement.moves.emplace_back();
    try {
      judge_move(database, played, judging, has_fifty_move_rule, judged);
    } catch (const MissingTable& error) {
      if (!judgement.missing) {
        judgement.missing = error;
        judgement.missing_for = played.before;
      }
    }
    if (judged.is_mistake()) judgement.decisive = judgement.moves.size() - 1;
  }
  try {
    judgement.end = database.probe(record.end);
    judgement.end_fifty_moves = fifty_moves_of(database, record.end, *judgement.end);
    if (has_fifty_move_rule && judgement.end_fifty_moves == FiftyMoves::draws) {
      judgement.end = Value{};
      judgement.end_fifty_moves = FiftyMoves::safe;
    }
  } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): no move's judgement depends on it
  }
  return judgement;
}

std::string describe_value(const Record& record, const RecordedMove& played, const JudgedMove& judged) {
  if (!judged.value) return "unknown";
  return name_players(record, describe(*judged.value, judged.rank, played.before.turn())) +
         describe_to_capture(judged.to_capture).append(describe(judged.fifty_moves));
}

std::string describe_mistake(const Game& game, const Record& record, const JudgedMove& judged) {
  if (!judged.offered || !(judged.is_mistake() || judged.is_inaccuracy())) return "";
  std::string lost = fmt::format("threw away a {}", to_text(judged.offered->outcome));
  if (judged.is_inaccuracy())
    lost = fmt::format("settled for {} instead of {}", ending_text(judged.rank),
                       ending_text(judged.offered_rank));
  if (!judged.best) return lost;
  const std::string numbers =
      is_numbered(record.notation) ? to_numbered_text(game, *judged.best, record.notation) + " = " : "";
  return fmt::format("{}; better was {}{} ({}{}){}", lost, numbers, to_text(game, *judged.best),
                     describe(*judged.offered) + describe_to_capture(judged.offered_to_capture),
                     describe(judged.offered_fifty_moves), reason_for(judged.best_try));
}

}  // namespace morris
