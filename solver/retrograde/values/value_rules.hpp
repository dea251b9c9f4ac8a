// The rules as operators on truth tables.
#pragma once

#include "solver/retrograde/rows/flights.hpp"
#include "solver/retrograde/values/value_layer.hpp"

namespace morris {

/// What all rows of a step have in common.
struct StepShape {
  StepShape(const SolveContext& solve_context, const Step& step);

  /// Copies a truth table without the columns that are not `wanted`. `from` may be `to`.
  void copy_wanted(const Word* from, Word* to) const {
    std::transform(from, from + words, wanted.data(), to, std::bit_and());
  }

  const SolveContext& context;
  Layer layer;
  Sizes sizes;
  std::span<const Bitboard> rows;
  int variables;
  std::size_t words;
  Flights flights;
  /// Whether a sweep follows the winner's captures to the smaller sizes. Ranks and distances have those
  /// finished already.
  bool follows_captures;
  /// The columns of `sizes`.
  std::vector<Word> wanted;
  /// The columns in which the loser is short of pieces.
  std::vector<Word> beaten;
};

/// The layers of wins that the loser's moves lead to, apart from slides that take nothing.
struct LoserTargets {
  /// The layers after one kind of move, by the number of pieces taken.
  using ByTaken = std::array<ValueLayer, 3>;
  ByTaken placed;
  ByTaken slid;

  /// Collects the targets of a layer, calling `input(target)` for each.
  template <class Input>
  static LoserTargets of(const Layer& layer, Input&& input) {
    LoserTargets targets;
    for (int taken = 0; taken <= 2; ++taken) {
      targets.placed[taken] = input(layer.after_loser_places().less_pieces(taken));
      if (taken > 0) targets.slid[taken] = input(layer.after_loser_slides().less_pieces(taken));
    }
    return targets;
  }
};

/// Applies the rules to one truth table at a time. For one thread.
class ValueRules {
 public:
  explicit ValueRules(const StepShape& shape);

  void go_to(std::uint32_t number);
  Row& row() { return row_; }

  /// Adds the columns that one of the links wins.
  void add_wins(Word* wins, std::span<const Link> links, const ValueLayer& losses);
  /// Adds the columns that one of the links wins by taking a piece.
  void add_captures(Word* wins, std::span<const Link> links, const ValueLayer& losses);
  /// Adds the columns won by closing a mill as the link does, given the `losses` that follow the capture.
  void add_takes(Word* wins, const Word* losses, const Link& link);
  /// Adds the columns won by closing a mill as the link does with nothing to take, where the rules allow
  /// that.
  void add_idle_mills(Word* wins, const Word* losses, const Link& link);
  /// Writes the columns from which the loser has no escape but, perhaps, a slide that takes nothing.
  void find_trapped(Word* trapped, const LoserTargets& targets);
  /// Whether `sizes` may have columns that are no losses whatever their moves lead to.
  [[nodiscard]] bool has_exemptions(Sizes sizes) const;
  /// Adds the columns that are no losses whatever their moves lead to: draws by the rules, and impossible
  /// positions.
  void add_exemptions(Word* escapes);

  void or_link(Word* target, const Word* source, Word invert, const LinkPlan& plan) {
    kernels_.or_link(target, source, invert, plan, scratch_, ahead_);
  }
  void apply(Word* target, const Word* source, Word invert, std::span<const Term> terms) {
    kernels_.apply_terms(target, source, invert, padded_variables(shape_.variables), terms, ahead_);
  }
  /// Makes the next calls of `or_link` and `apply` prefetch a row, apart from the columns that hold one of
  /// `zeros`.
  void fetch(const Word* row, std::size_t words, Column zeros = {}) { ahead_ = {row, words, zeros}; }
  LinkPlan plan(const Link& link);

 private:
  void cover(Word* target, Term term);
  void or_planned(Word* target, const ValueLayer& layer, Word invert, std::span<const Link> links,
                  std::size_t i);
  void plan_links(std::span<const Link> links);
  void follow_links(Word* wins, std::span<const Link> links, const ValueLayer& losses, bool with_idle_mills);
  void take_one(Word* wins, const Word* losses, Column vacant);
  void take_none(Word* wins, const Word* losses, Column vacant);
  void add_double_mills(Word* escapes, const LoserTargets::ByTaken& wins);
  const Word* escapes_by_taking(const LoserTargets::ByTaken& wins, int takes);
  void add_escapes(Word* escapes, const LoserTargets& targets);
  void add_blocked(Word* escapes);

  const StepShape& shape_;
  const BitKernels& kernels_;
  Row row_;
  std::uint32_t number_ = 0;
  /// The plans of the links without a symmetry, which depend only on the two variables that they concern.
  std::vector<LinkPlan> plain_plans_;
  std::vector<LinkPlan> plans_;
  TablePrefetcher ahead_;
  Pages pages_;
  Word* gathered_;
  /// The losses between a turn's two captures.
  Word* halfway_;
  Word* scratch_;
};

}  // namespace morris
