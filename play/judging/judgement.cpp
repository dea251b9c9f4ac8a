// Judges a record move by move.

#include <fmt/format.h>

#include <algorithm>

#include "db/probe/answer.hpp"
#include "db/probe/fifty_moves.hpp"
#include "db/probe/prober.hpp"
#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "morris/ranks.hpp"
#include "play/notation/others/numbered_points.hpp"
#include "play/records/variant.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// Ranks are left out, since only naming a better move needs them.
Value value_at(const Database& database, const Position& position) {
  Value value = database.probe(position);
  value.fifty_moves = fifty_moves_of(database, position, value);
  return value;
}

/// The value in a game that has the 50-move rule. `fifty_moves` must not be unknown.
Value with_fifty_move_rule(const Value& value) {
  return value.fifty_moves == FiftyMoves::draws ? Value{} : Value{value.outcome, value.plies};
}

Move best_under_fifty_move_rule(const Answer& answer) {
  return std::ranges::max(answer.moves, {},
                          [](const ScoredMove& scored) { return scored.value.under_fifty_moves(); })
      .move;
}

void name_best_try(const Database& database, const Position& position, JudgedMove& judged) {
  // On a large board, tries for a game's mistakes would fetch several times as much as all its values.
  constexpr int small_board_points = 16;
  if (archive_of(database).is_remote() && database.game().point_count() > small_board_points) return;
  const std::vector<ScoredMove> moves = database.query(position, Detail::tries).moves;
  const auto rank = [](const ScoredMove& scored) { return scored.value.rank; };
  const ScoredMove best = judged.is_inaccuracy() ? std::ranges::max(moves, {}, rank) : moves.at(0);
  judged.best = best.move;
  judged.best_try = best.tried;
}

void judge_move(const Database& database, const RecordedMove& played, Judging judging,
                bool has_fifty_move_rule, JudgedMove& judged) {
  Value& value = judged.value.emplace(value_of_move(database, played.before, played.move));
  Value& offered = judged.offered.emplace(value_at(database, played.before));
  const auto either = [&](FiftyMoves rule) {
    return offered.fifty_moves == rule || value.fifty_moves == rule;
  };
  const bool is_drawn_by_rule =
      has_fifty_move_rule && either(FiftyMoves::draws) && !either(FiftyMoves::unknown);
  if (is_drawn_by_rule) {
    offered = with_fifty_move_rule(offered);
    value = with_fifty_move_rule(value);
  }
  if (judging == Judging::values) return;

  const Position next = database.game().play(played.before, played.move);
  const bool whole = !next.capture_pending();
  if (is_drawn_by_rule) {
    judged.best = judged.is_mistake() || !whole
                      ? best_under_fifty_move_rule(database.query(played.before, Detail::full))
                      : played.move;
    return;
  }

  if (offered.outcome == Outcome::draw) offered.rank = rank_of(database, played.before);
  if (value.outcome == Outcome::draw) value.rank = rank_of(database, next);
  if (whole && value.rank) value.rank = -*value.rank;

  // A move that is as good as any is its own best, which spares asking about the others.
  if (whole && value.outcome == offered.outcome && count_of(value) == count_of(offered) &&
      !judged.is_inaccuracy()) {
    judged.best = played.move;
    return;
  }
  Rounds::stop_if_guessing();
  const Answer answer = database.query(played.before, Detail::full);
  judged.best = has_fifty_move_rule && answer.value.fifty_moves == FiftyMoves::holds
                    ? best_under_fifty_move_rule(answer)
                    : answer.moves.at(0).move;
  try {
    if (offered.outcome == Outcome::draw && (judged.is_mistake() || judged.is_inaccuracy()))
      name_best_try(database, played.before, judged);
  } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): any perfect move will do
  }
}

std::string endgame_text(const std::optional<Rank>& rank) {
  return rank && rank->number != 0 ? fmt::format("{} pieces against {}", rank->own, rank->other)
                                   : "a level ending";
}

Judgement judge_moves(const Database& database, const Record& record, Judging judging, const Job& job) {
  const bool has_fifty_move_rule = has_sanmill_draws(database.game(), record);
  Judgement judgement;
  for (const RecordedMove& played : record.moves) {
    if (job.should_cancel && job.should_cancel()) throw Cancelled();
    JudgedMove& judged = judgement.moves.emplace_back();
    try {
      Rounds::run_apart([&] { judge_move(database, played, judging, has_fifty_move_rule, judged); });
    } catch (const MissingTable& error) {
      if (!judgement.missing) {
        judgement.missing = error;
        judgement.missing_for = played.before;
      }
    }
    if (judged.is_mistake()) judgement.decisive = judgement.moves.size() - 1;
  }
  try {
    const Value end = value_at(database, record.end);
    judgement.end = has_fifty_move_rule && end.fifty_moves == FiftyMoves::draws ? Value{} : end;
  } catch (const MissingTable&) {  // NOLINT(bugprone-empty-catch): no move's judgement depends on it
  }
  return judgement;
}

}  // namespace

Judgement judge(const Database& database, const Record& record, Judging judging, const Job& job) {
  return in_rounds(database, [&] { return judge_moves(database, record, judging, job); });
}

std::string describe_value(const Record& record, const RecordedMove& played, const JudgedMove& judged) {
  if (!judged.value) return "unknown";
  return name_players(record, describe_move(*judged.value, played.before.turn()));
}

std::string describe_mistake(const Game& game, const Record& record, const JudgedMove& judged) {
  if (!judged.offered || !judged.value || !(judged.is_mistake() || judged.is_inaccuracy())) return "";
  std::string lost = fmt::format("threw away a {}", to_text(judged.offered->outcome));
  if (judged.is_inaccuracy())
    lost = fmt::format("settled for {} instead of {}", endgame_text(judged.value->rank),
                       endgame_text(judged.offered->rank));
  if (!judged.best) return lost;
  const std::string numbers =
      is_numbered(record.notation) ? to_numbered_text(game, *judged.best, record.notation) + " = " : "";
  return fmt::format("{}; better was {}{} ({}){}", lost, numbers, to_text(game, *judged.best),
                     describe(*judged.offered), reason_for(judged.best_try));
}

}  // namespace morris
