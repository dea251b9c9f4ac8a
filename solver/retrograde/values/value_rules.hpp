// The rules as operators on truth tables.
#pragma once

#include "solver/retrograde/arena.hpp"
#include "solver/retrograde/rows/flights.hpp"
#include "solver/retrograde/values/value_layer.hpp"

namespace morris {

/// What all rows of a step have in common.
struct StepShape {
  StepShape(const SolveContext& solve_context, const Step& step);

  const SolveContext& context;
  Layer layer;
  Sizes sizes;
  std::span<const Bitboard> rows;
  int variables;
  std::size_t words;
  Flights flights;
  /// Whether a sweep follows the winner's captures to the smaller sizes. Ranks have those finished already.
  bool follows_captures;
  /// The columns in which the loser is down to two pieces.
  std::vector<Word> beaten;
};

/// The layers of wins that the loser's moves lead to, apart from slides that take nothing.
struct LoserTargets {
  ValueLayer placed;
  ValueLayer placed_and_taken;
  ValueLayer slid_and_taken;
};

/// One thread's tools for one row at a time.
class ValueRules {
 public:
  explicit ValueRules(const StepShape& shape);

  void go_to(std::uint32_t number);
  Row& row() { return row_; }

  /// Adds the columns that one of the links wins.
  void add_wins(Word* wins, std::span<const Link> links, const ValueLayer& losses);
  /// Adds the columns won by closing a mill on `to`, given the `losses` that follow the capture.
  void add_takes(Word* wins, const Word* losses, Point to);

  /// Adds the columns from which the loser can place or take without losing.
  void add_escapes(Word* escapes, const LoserTargets& targets);
  /// Whether `sizes` may have columns that are no losses whatever their moves lead to.
  [[nodiscard]] bool has_exemptions(Sizes sizes) const;
  /// Adds those: draws by the rules, and impossible positions.
  void add_exemptions(Word* escapes);

  void or_link(Word* target, const Word* source, Word invert, const LinkPlan& plan) const {
    kernels_.or_link(target, source, invert, plan, scratch_);
  }
  [[nodiscard]] LinkPlan plan(const Link& link) const {
    return plan_link(row_.renaming(link), kernels_.shape);
  }

 private:
  void apply(Word* target, const Word* source, Word invert, std::span<const Term> terms) const {
    kernels_.apply_terms(target, source, invert, padded_variables(shape_.variables), terms);
  }
  void cover(Word* target, Term term) const;
  const Word* escapes_by_taking(const ValueLayer& wins);
  void add_blocked(Word* escapes);

  const StepShape& shape_;
  const BitKernels& kernels_;
  Row row_;
  std::uint32_t number_ = 0;
  Pages pages_;
  Word* gathered_;
  Word* scratch_;
};

/// Asks for a row ahead of its use.
inline void prefetch_row(const Word* row, std::size_t words) {
  // Any more would push out of the cache what is still in use.
  for (std::size_t word = 0; word < std::min<std::size_t>(words, 2048); word += 8)
    __builtin_prefetch(row + word, 0, 2);
}

}  // namespace morris
