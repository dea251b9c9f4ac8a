// One alpha-beta search derives whatever was left out, in any metric, and ends in the stored tables.
//
// Its scores are for the side to move, like a chess engine's: a win in n plies scores `mate - n`, and a loss
// the negative of that. A search in the tables of wins and losses asks only whether one side wins, so it
// scores 0 wherever that side does not. Under a move limit the plies are distances, and `mate` is one more
// than the limit, so a win that would take too long decays to a draw by itself. A rank is its own score.
#include "db/probe/prober.hpp"

#include <array>
#include <cstdlib>

#include "solver/game/moves.hpp"

namespace morris {
namespace {

constexpr int infinite_score = 1 << 30;
/// The score of a win whose plies were not asked for, or whose depth is not stored.
constexpr int unmeasured = 1;

constexpr int mate_score(const Rules& rules) {
  return rules.move_limit != 0 ? rules.move_limit + 1 : 1 << 20;
}

constexpr int sign_of(int score) { return (score > 0 ? 1 : 0) - (score < 0 ? 1 : 0); }
constexpr int sign_of(TableKind kind) { return kind == TableKind::wins ? 1 : -1; }

/// A score at or below `alpha`, or at or above `beta`, need not be exact: it cannot change the caller's
/// result.
struct SearchWindow {
  int alpha = -infinite_score;
  int beta = infinite_score;
};

/// Enough to tell whether a position is marked.
constexpr SearchWindow around_draw = {-1, 1};

/// One probe, with all that it has to derive.
class Probe {
 public:
  explicit Probe(Prober& prober)
      : prober_(prober),
        tables_(prober.tables()),
        game_(prober.archive().definition()),
        mate_(mate_score(game_.rules)) {}

  /// Asks the wins or the losses. Only the score's sign means anything unless the metric is `wanted`.
  int score(const Sides& sides, TableKind kind, Content wanted, SearchWindow window, int ply);
  RankScore rank(const Sides& sides, SearchWindow window, int ply);

 private:
  int derive(const Sides& sides, TableKind kind, Metric metric, SearchWindow window, int ply);
  int score_move(const Sides& sides, Move move, TableKind kind, Metric metric, SearchWindow window, int ply);

  [[nodiscard]] int final_score(Outcome outcome, TableKind kind) const {
    if (outcome == Outcome::draw) return 0;
    return kind == TableKind::draws ? RankScore::lost : -mate_;
  }

  Prober& prober_;
  Tables& tables_;
  const Definition& game_;
  int mate_;
  /// By ply: the best move in the last position there. Positions so alike mostly have the same best move, and
  /// its blocks are in the cache.
  std::array<Move, max_derivations> killers_{};
};

int Probe::score(const Sides& sides, TableKind kind, Content wanted, SearchWindow window, int ply) {
  if (const auto termination = evident_termination(game_, sides))
    return final_score(termination->outcome, kind);

  // Finding that a side is blocked takes longer than a probe, so that is left to the tables if they are
  // there.
  const TableId table{subspace_of(sides), kind};
  Tables::Open* open = tables_.find(table);
  if (open == nullptr) {
    if (const auto termination = termination_of(game_, sides)) return final_score(termination->outcome, kind);
    throw prober_.archive().missing({table, Content::values});
  }

  const Metric metric = metric_of(game_.rules, table);
  const int sign = sign_of(kind);
  Tables::Mark mark;
  if (open->stored) {
    mark = tables_.mark(*open, table.entry(prober_.archive().index(), sides));
    if (!mark.is_set()) return 0;
  } else if (metric == Metric::distance) {
    return derive(sides, kind, metric, wanted == Content::values ? around_draw : window, ply);
  } else {
    // The value is derived first, since that reads no depth. A search for depths reaches a table of wins only
    // by a move from a known loss, so there the value is known already.
    const bool known =
        metric == Metric::depth && wanted == Content::metric && kind == TableKind::wins && ply > 0;
    if (!known && sign * derive(sides, kind, Metric::none, around_draw, ply) <= 0) return 0;
  }
  if (wanted == Content::values) return sign * unmeasured;
  if (metric == Metric::none) return sign * (termination_of(game_, sides) ? mate_ : mate_ - 1);

  const Tables::Presence presence = tables_.find_metric(*open);
  if (open->stored && presence == Tables::Presence::stored)
    return sign * (mate_ - table.plies(game_.rules, tables_.metric(*open, mark)));
  if (metric == Metric::distance) {
    // Without its distance a value holds only at clock 0, so it is no answer.
    if (presence == Tables::Presence::missing) throw prober_.archive().missing({table, Content::metric});
    return derive(sides, kind, metric, window, ply);
  }
  if (presence == Tables::Presence::missing)
    return sign * (termination_of(game_, sides) ? mate_ : unmeasured);
  try {
    return sign * std::max(unmeasured, sign * derive(sides, kind, metric, window, ply));
  } catch (const MissingTable&) {
    // The value is known, whatever its depth lacks.
    return sign * unmeasured;
  }
}

RankScore Probe::rank(const Sides& sides, SearchWindow window, int ply) {
  if (const auto termination = evident_termination(game_, sides))
    return {final_score(termination->outcome, TableKind::draws)};
  const TableId table = draws_of(subspace_of(sides));
  const Tables::Open* open = tables_.find_with_metric(table);
  if (open == nullptr) throw prober_.archive().missing({table, Content::metric});
  if (open->stores_metric()) return prober_.stored_rank(*open, sides);
  return {derive(sides, TableKind::draws, Metric::rank, window, ply)};
}

/// The score of the position's best move.
int Probe::derive(const Sides& sides, TableKind kind, Metric metric, SearchWindow window, int ply) {
  if (const TableId table{subspace_of(sides), kind}; ply == max_derivations || !is_derivable(table)) {
    throw DamagedTable(prober_.archive().path_of({table}),
                       is_derivable(table) ? "too many tables beside it are left out to derive it"
                                           : "it is left out, but cannot be derived");
  }
  // The wins tell nothing below a draw, and the losses nothing above one. No move beats a win in one ply.
  if (kind == TableKind::wins) window.alpha = std::max(window.alpha, 0);
  if (kind == TableKind::losses) window.beta = std::min(window.beta, 0);
  const int cutoff = kind == TableKind::wins ? std::min(window.beta, mate_ - 1) : window.beta;

  std::vector<Move> moves;
  moves.reserve(64);
  for_each_move(game_, sides, [&](Move move) { moves.push_back(move); });
  if (moves.empty()) return final_score(blocked_termination(game_).outcome, kind);

  // The killer move is tried first, then the captures, and then the other moves.
  const auto killer = std::ranges::find(moves, killers_[ply]);
  int best = -infinite_score;
  for (int stage = 0; stage < 3; ++stage) {
    for (auto move = moves.begin(); move != moves.end(); ++move) {
      if (stage != (move == killer ? 0 : move->take != no_point ? 1 : 2)) continue;
      const int score = score_move(sides, *move, kind, metric, window, ply + 1);
      // A move whose depth is not known may be the best.
      if (metric == Metric::depth && std::abs(score) == unmeasured) return score;
      if (score > window.alpha) {
        window.alpha = score;
        killers_[ply] = *move;
      }
      best = std::max(best, score);
      if (best >= cutoff) return best;
    }
  }
  return best;
}

/// The score of one move, from that of the position at `ply` to which it leads. The metrics differ only here.
int Probe::score_move(const Sides& sides, Move move, TableKind kind, Metric metric, SearchWindow window,
                      int ply) {
  const Sides next = after(sides, move);
  if (metric == Metric::rank) return -rank(next, {-window.beta, -window.alpha}, ply).rank;
  if (metric == Metric::none || (metric == Metric::distance && resets_clock(move)))
    return -sign_of(score(next, opposite(kind), Content::values, around_draw, ply)) * (mate_ - 1);

  // The move's ply takes a score one step towards a draw, so the reply's window lies one step further out.
  const SearchWindow replies = {-window.beta + (window.beta > 0 ? -1 : 1),
                                -window.alpha + (window.alpha < 0 ? 1 : -1)};
  const int reply = score(next, opposite(kind), Content::metric, replies, ply);
  return metric == Metric::depth && std::abs(reply) == unmeasured ? -reply : sign_of(reply) - reply;
}

/// The value of a marked position whose score has this size.
Value value_scoring(const Rules& rules, TableKind kind, int score) {
  if (score == unmeasured && metric_of(rules, kind) == Metric::depth) return {outcome_of(kind)};
  return counted_value(rules, outcome_of(kind), mate_score(rules) - score);
}

}  // namespace

// Each ply on the clock takes one from a score, as each ply to come does.
int Prober::marked_score(const Sides& sides, TableKind kind, Content wanted, int clock) {
  const int used = archive().definition().rules.move_limit != 0 ? clock : 0;
  const int score = sign_of(kind) * tables_.retrying([&] {
    return Probe(*this).score(sides, kind, used > 0 ? Content::metric : wanted, {}, 0);
  });
  return score > used ? score : 0;
}

bool Prober::is_marked(const Sides& sides, TableKind kind, int clock) {
  return marked_score(sides, kind, Content::values, clock) != 0;
}

std::optional<Value> Prober::value_if_marked(const Sides& sides, TableKind kind, int clock) {
  const int score = marked_score(sides, kind, Content::metric, clock);
  if (score == 0) return std::nullopt;
  return value_scoring(archive().definition().rules, kind, score);
}

// Wins are commoner, so they are asked first unless they have to be derived. A mark in either table settles
// the value, so only a draw needs both.
Value Prober::ask_both(const Sides& sides, Content wanted, int clock) {
  const Tables::Open* wins = tables_.find({subspace_of(sides), TableKind::wins});
  const TableKind first = wins != nullptr && wins->stored ? TableKind::wins : TableKind::losses;
  std::exception_ptr missing;
  for (const TableKind kind : {first, opposite(first)}) {
    try {
      const int score = marked_score(sides, kind, wanted, clock);
      if (score == 0) continue;
      if (wanted == Content::values) return {outcome_of(kind)};
      return value_scoring(archive().definition().rules, kind, score);
    } catch (const MissingTable&) {
      missing = std::current_exception();
    }
  }
  if (missing) std::rethrow_exception(missing);
  return {};
}

bool Prober::is_ranked(const Position& position) {
  const std::optional<Subspace> subspace = subspace_needed(archive().game(), position);
  return subspace && has_table(archive().definition().rules, draws_of(*subspace)) &&
         tables_.find_with_metric(draws_of(*subspace)) != nullptr;
}

RankScore Prober::rank(const Sides& sides) {
  return tables_.retrying([&] { return Probe(*this).rank(sides, {RankScore::lost, RankScore::won}, 0); });
}

RankScore Prober::stored_rank(const Tables::Open& draws, const Sides& sides) {
  const TableId table = draws_of(subspace_of(sides));
  const int sign = table.winner_moves() ? 1 : -1;
  const Tables::Mark mark = tables_.mark(draws, table.entry(archive().index(), sides));
  if (!mark.is_set())
    return {sign * (is_marked(sides, table.aligned().kind) ? RankScore::won : RankScore::lost)};
  const int measure = tables_.metric(draws, mark);
  const RankScore score{sign * rank_in_byte(measure & 0xFF), measure >> 8};
  if (std::abs(score.rank) > tables_.endgames().top())
    throw DamagedTable(archive().path_of({table, Content::metric}), "it holds a rank that no ending has");
  return score;
}

}  // namespace morris
