#include "solver/retrograde/values/value_rules.hpp"

#include <algorithm>
#include <functional>

#include "solver/kernels/prelude.hpp"

namespace morris {
namespace {

/// The layer that a row's removals lead to. It has no words if they end the game.
const ValueLayer& layer_after(std::span<const Link> removals, const LoserTargets::ByTaken& wins) {
  return wins[!removals.empty() && removals.front().also_from != no_point ? 2 : 1];
}

}  // namespace

StepShape::StepShape(const SolveContext& solve_context, const Step& step)
    : context(solve_context),
      layer(step.layer),
      sizes(step.solved),
      rows(context.index.rows(layer.pieces)),
      variables(context.variables(layer.pieces)),
      words(truth_table_words(variables)),
      flights(context.game.rules, variables, layer.loser_hand,
              layer.kind == TableKind::losses ? sizes : Sizes{}),
      follows_captures(step.metric == Metric::none || step.metric == Metric::depth),
      wanted(columns_sized(variables, sizes)),
      beaten(columns_sized(variables, context.beaten_sizes(layer))) {}

ValueRules::ValueRules(const StepShape& shape)
    : shape_(shape),
      kernels_(shape.context.kernels.bits),
      row_(shape.context.game, shape.context.index),
      plain_plans_(std::size_t{max_points + 1} * (max_points + 1)),
      pages_(2 * Arena::footprint(8 * shape.words) + Arena::footprint(32 * shape.words)) {
  Arena arena(pages_.bytes());
  gathered_ = arena.take<Word>(shape.words);
  halfway_ = arena.take<Word>(shape.words);
  scratch_ = arena.take<Word>(4 * shape.words);
}

void ValueRules::go_to(std::uint32_t number) {
  number_ = number;
  row_.go_to(shape_.rows[number]);
}

LinkPlan ValueRules::plan(const Link& link) {
  const auto afresh = [&] { return plan_link(row_.renaming(link), kernels_.shape); };
  if (!link.keeps_order()) return afresh();
  LinkPlan& known = plain_plans_[(row_.arrival(link).greatest() + 1) * (max_points + 1) +
                                 row_.departure(link).greatest() + 1];
  if (known.variables == 0) known = afresh();
  return known;
}

void ValueRules::plan_links(std::span<const Link> links) {
  plans_.clear();
  for (const Link& link : links) plans_.push_back(plan(link));
}

/// Follows one of the links that were planned last, and fetches the row of the next.
void ValueRules::or_planned(Word* target, const ValueLayer& layer, Word invert, std::span<const Link> links,
                            std::size_t i) {
  if (i + 1 < links.size()) fetch(layer.row(links[i + 1].row), layer.row_words, plans_[i + 1].source_zeros);
  or_link(target, layer.row(links[i].row), invert, plans_[i]);
}

void ValueRules::follow_links(Word* wins, std::span<const Link> links, const ValueLayer& losses,
                              bool with_idle_mills) {
  plan_links(links);
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    const Link* next = i + 1 < links.size() ? &links[i + 1] : nullptr;
    if (link.takes == 0) {
      or_planned(wins, losses, 0, links, i);
      continue;
    }

    // What may be taken depends on the column alone, so one capture serves every move to this point.
    if (i == 0 || !links[i - 1].closes_like(link)) std::ranges::copy(shape_.beaten, gathered_);
    or_planned(gathered_, losses, 0, links, i);
    if (next != nullptr && next->closes_like(link)) continue;
    add_takes(wins, gathered_, link);
    if (with_idle_mills) add_idle_mills(wins, gathered_, link);
  }
}

void ValueRules::add_wins(Word* wins, std::span<const Link> links, const ValueLayer& losses) {
  follow_links(wins, links, losses, true);
}

void ValueRules::add_captures(Word* wins, std::span<const Link> links, const ValueLayer& losses) {
  follow_links(wins, taking_links(links), losses, false);
}

void ValueRules::take_one(Word* wins, const Word* losses, Column vacant) {
  apply(wins, losses, 0, row_.loose_takes(vacant));
  for (const Column column : row_.all_in_mills(shape_.sizes.greatest())) {
    bool won = false;
    for (const int taken : column) won |= test_bit(losses, column ^ Column::of(taken));
    if (won && !column.meets(vacant)) set_bit(wins, column);
  }
}

void ValueRules::take_none(Word* wins, const Word* losses, Column vacant) {
  for (const Column column : row_.safe_columns(shape_.sizes.greatest())) {
    if (test_bit(losses, column) && !column.meets(vacant)) set_bit(wins, column);
  }
}

void ValueRules::add_takes(Word* wins, const Word* losses, const Link& link) {
  const Column vacant = row_.variable(link.to);
  if (link.takes == 1) return take_one(wins, losses, vacant);
  std::fill_n(halfway_, shape_.words, 0);
  take_one(halfway_, losses, vacant);
  take_none(halfway_, losses, vacant);
  take_one(wins, halfway_, vacant);
}

void ValueRules::add_idle_mills(Word* wins, const Word* losses, const Link& link) {
  if (shape_.context.game.rules.all_in_mills == AllInMills::no_capture)
    take_none(wins, losses, row_.variable(link.to));
}

/// The columns in which the loser, having closed a mill or two, has a capture that does not lose.
const Word* ValueRules::escapes_by_taking(const LoserTargets::ByTaken& wins, int takes) {
  const std::span<const Link> links = row_.removals(takes);
  const ValueLayer& layer = layer_after(links, wins);
  const bool ends_game = layer.words == nullptr;
  std::fill_n(gathered_, shape_.words, ends_game && !links.empty() ? all_bits : 0);
  if (ends_game) return gathered_;

  plan_links(links);
  for (std::size_t i = 0; i < links.size(); ++i) or_planned(gathered_, layer, all_bits, links, i);
  return gathered_;
}

/// Adds the columns that escape by a placement which takes two pieces. The pairs to take are many, and the
/// columns that need one are few, so those are looked up one by one.
void ValueRules::add_double_mills(Word* escapes, const LoserTargets::ByTaken& wins) {
  const std::span<const Term> terms = row_.loser_placements(2);
  if (terms.empty()) return;
  const Index& index = shape_.context.index;
  const std::span<const Link> links = row_.removals(2);
  const ValueLayer& layer = layer_after(links, wins);
  const auto escapes_from = [&](Column column) {
    const Bitboard loser = to_points(column, row_.free());
    return std::ranges::any_of(links, [&](const Link& link) {
      if (layer.words == nullptr) return true;
      const Bitboard winner = index.transform(link.symmetry, ~row_.free_after(link) & row_.winner());
      return !test_bit(layer.row(link.row), to_column(index.transform(link.symmetry, loser), winner));
    });
  };
  for (const Term& term : terms) {
    const Word in_word = word_mask(term.ones.bits() % 64, term.zeros.bits() % 64);
    const std::uint32_t ones = term.ones.bits() / 64;
    const std::uint32_t fixed = ones | term.zeros.bits() / 64;
    for (std::uint32_t word = ones; word < shape_.words; word = (((word | fixed) + 1) & ~fixed) | ones) {
      for (Word left = in_word & shape_.wanted[word] & ~escapes[word]; left != 0; left &= left - 1) {
        const Column column(64 * word + std::countr_zero(left));
        if (escapes_from(column ^ term.flip)) set_bit(escapes, column);
      }
    }
  }
}

/// Adds the columns from which the loser can place or take without losing.
void ValueRules::add_escapes(Word* escapes, const LoserTargets& targets) {
  const Definition& game = shape_.context.game;
  const int hand = shape_.layer.loser_hand;
  const bool places = targets.placed[0].words != nullptr;
  if (places) apply(escapes, targets.placed[0].row(number_), all_bits, row_.loser_placements(0));
  if (row_.taking_mills().empty()) return;

  if (places) {
    apply(escapes, escapes_by_taking(targets.placed, 1), 0, row_.loser_placements(1));
    if (game.rules.double_mill_takes_two) add_double_mills(escapes, targets.placed);
  }
  if (!game.rules.may_move(hand)) return;
  const int most = std::max(most_taken(game, false, shape_.sizes.greatest(), hand),
                            most_taken(game, false, shape_.flights.most_pieces(), hand));
  for (int takes = 1; takes <= most; ++takes) {
    const Word* taking = escapes_by_taking(targets.slid, takes);
    apply(escapes, taking, 0, row_.loser_slides(takes));
    shape_.flights.for_each_taking(row_.mills(), [&](Column before, Column after, int to) {
      if (test_bit(taking, after) && (most == 1 || row_.loser_takes(after, to) == takes))
        set_bit(escapes, before);
    });
  }
}

void ValueRules::find_trapped(Word* trapped, const LoserTargets& targets) {
  std::fill_n(trapped, shape_.words, 0);
  add_escapes(trapped, targets);
  add_exemptions(trapped);
  std::transform(trapped, trapped + shape_.words, trapped, std::bit_not());
}

bool ValueRules::has_exemptions(Sizes sizes) const {
  const Rules& rules = shape_.context.game.rules;
  return rules.row_wins || rules.blocked_draws ||
         (rules.full_board_draws && sizes.greatest() == shape_.variables);
}

/// Sets all the columns of a term, by ORing in their own complement.
void ValueRules::cover(Word* target, Term term) {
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

  for (int takes = 0; takes <= (may_take ? shape_.context.game.rules.most_taken() : 0); ++takes) {
    if (hand > 0) {
      for (const Term& term : row_.loser_placements(takes)) cover(movable, term);
    }
    if (shape_.context.game.rules.may_move(hand)) {
      for (const Term& term : row_.loser_slides(takes)) cover(movable, term);
    }
  }
  for (std::size_t word = 0; word < shape_.words; ++word) escapes[word] |= ~movable[word];
}

}  // namespace morris
