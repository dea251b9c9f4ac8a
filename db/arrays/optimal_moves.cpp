// The positions after the moves are looked up together, like any other rows.
#include "db/arrays/optimal_moves.hpp"

#include <fmt/format.h>

#include <numeric>

#include "db/arrays/marks.hpp"
#include "db/arrays/move_index.hpp"
#include "db/arrays/table_order.hpp"
#include "db/probe/answer.hpp"
#include "db/probe/progress.hpp"

namespace morris {
namespace {

/// The rows whose moves are looked up together, at some 40 bytes a move.
constexpr std::size_t rows_per_chunk = std::size_t{1} << 17;

/// What is asked after the moves from a draw, from a win without its plies, from one with them, and from a
/// loss.
constexpr MarkQuestion after_draw = {TableKind::wins, Content::values, 2};
constexpr MarkQuestion after_any_win = {TableKind::losses, Content::values, 3};
constexpr MarkQuestion after_win = {TableKind::losses, Content::metric, 4};
constexpr MarkQuestion after_loss = {TableKind::wins, Content::metric, 5};

Unsolved no_depth(const Archive& archive, const Subspace& subspace, Outcome outcome) {
  const Unsolved missing = archive.missing(
      {{subspace, outcome == Outcome::win ? TableKind::wins : TableKind::losses}, Content::metric});
  return {subspace,
          fmt::format("{}, and the quickest wins and longest defences need the depths", missing.what()),
          {subspace},
          missing.extras()};
}

/// Some of the rows, with the values after their moves.
class MoveChunk {
 public:
  MoveChunk(Prober& prober, PositionRows rows, const ValueRows& values, std::span<const RowNumber> chosen,
            Keep keep, bool guided)
      : prober_(prober),
        game_(prober.archive().definition()),
        parents_(chosen.size()),
        starts_(chosen.size() + 1) {
    for_each_range(chosen.size(), [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) {
        Parent& parent = parents_[i] = {rows.sides[chosen[i]], clock_at(rows, chosen[i]),
                                        value_at(game_.rules, values, chosen[i])};
        choose_question(parent, keep, guided);
        if (parent.question != nullptr) for_each_move_of(parent, [&](Move) { ++starts_[i + 1]; });
      }
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    ask();
  }

  [[nodiscard]] MoveLists optimal() const {
    return gather_lists(all_rows(parents_.size()), [&](std::size_t i, std::vector<MoveIndex>& moves) {
      parents_[i].follows_guide ? add_advancing(parents_[i], moves) : add_optimal(i, moves);
    });
  }

 private:
  struct Parent {
    Sides sides;
    int clock = 0;
    /// What a move must keep: the outcome, and the plies if it has them.
    Value value;
    /// Null if the moves need no look-up.
    const MarkQuestion* question = nullptr;
    bool follows_guide = false;
  };

  void choose_question(Parent& parent, Keep keep, bool guided) const {
    const Outcome outcome = parent.value.outcome;
    if (keep == Keep::outcome) parent.value = {outcome};
    if (outcome == Outcome::draw) {
      parent.question = &after_draw;
    } else if (count_of(parent.value)) {
      parent.question = outcome == Outcome::win ? &after_win : &after_loss;
    } else if (keep == Keep::plies && !guided) {
      throw no_depth(prober_.archive(), subspace_of(parent.sides), outcome);
    } else if (outcome == Outcome::win) {
      parent.follows_guide = keep == Keep::plies;
      if (!parent.follows_guide) parent.question = &after_any_win;
    }
  }

  template <class Visit>
  void for_each_move_of(const Parent& parent, Visit&& visit) const {
    for_each_legal_move(game_, parent.sides, parent.clock, visit);
  }

  void ask() {
    std::vector<Sides> sides(starts_.back());
    std::vector<int> clocks(game_.rules.move_limit != 0 ? sides.size() : 0);
    replies_ = {std::vector<std::int8_t>(sides.size()), std::vector<int>(sides.size())};
    for_each_range(parents_.size(), [&](std::size_t first, std::size_t end) {
      std::size_t next = starts_[first];
      for (const Parent& parent : std::span(parents_).subspan(first, end - first)) {
        if (parent.question == nullptr) continue;
        for_each_move_of(parent, [&](Move move) {
          sides[next] = after(parent.sides, move);
          if (!clocks.empty()) clocks[next] = clock_after(game_.rules, parent.clock, move);
          replies_.outcomes[next++] = parent.question->tag;
        });
      }
    });
    for (const MarkQuestion& question : {after_draw, after_any_win, after_win, after_loss}) {
      if (std::ranges::find(replies_.outcomes, question.tag) != replies_.outcomes.end())
        mark_rows(prober_, {sides, clocks}, question, replies_);
    }
  }

  /// Whether a move keeps its position's value. `reply` is the place of the position after it.
  [[nodiscard]] bool keeps(const Parent& parent, Move move, std::size_t reply) const {
    if (parent.question == nullptr) return true;
    const bool marked = replies_.outcomes[reply] == number_of(outcome_of(parent.question->kind));
    if (parent.value.outcome == Outcome::draw) return !marked;
    if (!marked || !count_of(parent.value)) return marked;
    const Value next = value_at(game_.rules, replies_, reply);
    if (!count_of(next))
      throw no_depth(prober_.archive(), subspace_of(after(parent.sides, move)), next.outcome);
    return value_before(move, next) == parent.value;
  }

  void add_optimal(std::size_t i, std::vector<MoveIndex>& moves) const {
    const MoveNumbers numbers(game_);
    const std::size_t before = moves.size();
    std::size_t reply = starts_[i];
    for_each_move_of(parents_[i], [&](Move move) {
      if (keeps(parents_[i], move, reply++)) moves.push_back(numbers.index_of(move));
    });
    if (reply != starts_[i] && moves.size() == before)
      throw disagreement_in(prober_.archive(), subspace_of(parents_[i].sides));
  }

  void add_advancing(const Parent& parent, std::vector<MoveIndex>& moves) const {
    const MoveNumbers numbers(game_);
    const Position position = prober_.archive().game().position(parent.sides);
    for (const Move move : advancing_moves(prober_, position, answer_of(prober_, position)))
      moves.push_back(numbers.index_of(move));
  }

  Prober& prober_;
  const Definition& game_;
  std::vector<Parent> parents_;
  /// Where each parent's moves start in `replies_`.
  std::vector<std::size_t> starts_;
  ValueRows replies_;
};

}  // namespace

// Most moves are looked up among the opponent's wins, in the row of its pieces. That is the order of the
// position's own losses, so the chunks are cut from it.
MoveLists optimal_lists(Prober& prober, PositionRows rows, const ValueRows& values, Keep keep, bool guided) {
  std::vector<RowNumber> order = all_rows(rows.sides.size());
  if (order.size() <= rows_per_chunk) return MoveChunk(prober, rows, values, order, keep, guided).optimal();
  sort_for_tables(order, rows.sides, prober.archive().index(), TableKind::losses);
  std::vector<MoveLists> chunks;
  for (std::size_t first = 0; first < order.size(); first += rows_per_chunk) {
    const auto chosen = std::span(order).subspan(first, std::min(rows_per_chunk, order.size() - first));
    chunks.push_back(MoveChunk(prober, rows, values, chosen, keep, guided).optimal());
  }
  return gather_lists(order, [&](std::size_t i, std::vector<MoveIndex>& moves) {
    std::ranges::copy(chunks[i / rows_per_chunk][i % rows_per_chunk], std::back_inserter(moves));
  });
}

}  // namespace morris
