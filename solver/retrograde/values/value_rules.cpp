#include "solver/retrograde/values/value_rules.hpp"

#include <algorithm>

namespace morris {

StepShape::StepShape(const SolveContext& solve_context, const Step& step)
    : context(solve_context),
      layer(step.layer),
      sizes(step.solved),
      rows(context.index.rows(layer.pieces)),
      variables(context.variables(layer.pieces)),
      words(truth_table_words(variables)),
      flights(context.game.rules, variables, layer.loser_hand,
              layer.marks == Marks::losses ? sizes : Sizes{}),
      follows_captures(!step.ranks),
      beaten(columns_sized(variables, context.beaten_size(layer))) {}

ValueRules::ValueRules(const StepShape& shape)
    : shape_(shape),
      kernels_(shape.context.kernels.bits),
      row_(shape.context.game, shape.context.index),
      pages_(Arena::footprint(8 * shape.words) + Arena::footprint(16 * shape.words)) {
  Arena arena(pages_.bytes());
  gathered_ = arena.take<Word>(shape.words);
  scratch_ = arena.take<Word>(2 * shape.words);
}

void ValueRules::go_to(std::uint32_t number) {
  number_ = number;
  row_.go_to(shape_.rows[number]);
}

void ValueRules::add_wins(Word* wins, std::span<const Link> links, const ValueLayer& losses) {
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    const Link* next = i + 1 < links.size() ? &links[i + 1] : nullptr;
    if (next != nullptr) prefetch_row(losses.row(next->row), losses.row_words);
    if (!link.takes) {
      or_link(wins, losses.row(link.row), 0, plan(link));
      continue;
    }
    // What may be taken depends on the column alone, so one capture serves every move to this point.
    if (i == 0 || !links[i - 1].takes || links[i - 1].to != link.to)
      std::ranges::copy(shape_.beaten, gathered_);
    or_link(gathered_, losses.row(link.row), 0, plan(link));
    if (next == nullptr || next->to != link.to) add_takes(wins, gathered_, link.to);
  }
}

void ValueRules::add_takes(Word* wins, const Word* losses, Point to) {
  const Column vacant = row_.variable(to);
  apply(wins, losses, 0, row_.loose_takes(vacant));
  for (const Column column : row_.all_in_mills(shape_.sizes.greatest())) {
    bool won = false;
    for (const int taken : column) won |= test_bit(losses, column ^ Column::of(taken));
    if (won && !column.meets(vacant)) set_bit(wins, column);
  }
}

/// The columns in which the loser, having closed a mill, has a capture that does not lose.
const Word* ValueRules::escapes_by_taking(const ValueLayer& wins) {
  const bool ends_game = wins.words == nullptr;
  std::fill_n(gathered_, shape_.words, ends_game && row_.exposed() != 0 ? all_bits : 0);
  if (ends_game) return gathered_;
  const std::span<const Link> links = row_.removals();
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (i + 1 < links.size()) prefetch_row(wins.row(links[i + 1].row), wins.row_words);
    or_link(gathered_, wins.row(links[i].row), all_bits, plan(links[i]));
  }
  return gathered_;
}

void ValueRules::add_escapes(Word* escapes, const LoserTargets& targets) {
  const bool may_take = !row_.taking_mills().empty();
  if (targets.placed.words != nullptr) {
    apply(escapes, targets.placed.row(number_), all_bits, row_.loser_placements(false));
    if (may_take) apply(escapes, escapes_by_taking(targets.placed_and_taken), 0, row_.loser_placements(true));
  }
  if (may_take && shape_.context.game.rules.may_move(shape_.layer.loser_hand)) {
    const Word* taking = escapes_by_taking(targets.slid_and_taken);
    apply(escapes, taking, 0, row_.loser_slides(true));
    shape_.flights.for_each_taking(row_.mills(), shape_.sizes, [&](Column before, Column after) {
      if (test_bit(taking, after)) set_bit(escapes, before);
    });
  }
}

bool ValueRules::has_exemptions(Sizes sizes) const {
  const Rules& rules = shape_.context.game.rules;
  return rules.row_wins || rules.blocked_draws ||
         (rules.full_board_draws && sizes.greatest() == shape_.variables);
}

/// Sets all the columns of a term, by ORing in their own complement.
void ValueRules::cover(Word* target, Term term) const {
  term.flip = {};
  apply(target, target, all_bits, {&term, 1});
}

void ValueRules::add_exemptions(Word* escapes) {
  const Rules& rules = shape_.context.game.rules;
  if (rules.row_wins) {
    for (const Column mill : row_.mills()) cover(escapes, {.ones = mill});
  }
  if (row_.is_over()) return;
  if (rules.full_board_draws) set_bit(escapes, Column::below(shape_.variables));
  if (rules.blocked_draws) add_blocked(escapes);
}

void ValueRules::add_blocked(Word* escapes) {
  const int hand = shape_.layer.loser_hand;
  const bool may_take = row_.exposed() != 0;
  Word* movable = gathered_;
  std::fill_n(movable, shape_.words, 0);

  std::vector<Column> exits;
  std::vector<Column> grounded(shape_.flights.columns().size());
  grounded.resize(shape_.flights.list_refuted(
      movable, may_take ? std::span<const Column>() : row_.taking_mills(), exits, grounded.data()));
  for (const Column column : shape_.flights.columns()) set_bit(movable, column);
  for (const Column column : grounded) clear_bit(movable, column);

  for (const bool taking : {false, may_take}) {
    if (hand > 0) {
      for (const Term& term : row_.loser_placements(taking)) cover(movable, term);
    }
    if (shape_.context.game.rules.may_move(hand)) {
      for (const Term& term : row_.loser_slides(taking)) cover(movable, term);
    }
  }
  for (std::size_t word = 0; word < shape_.words; ++word) escapes[word] |= ~movable[word];
}

}  // namespace morris
