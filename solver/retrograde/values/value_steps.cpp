#include "solver/retrograde/values/value_steps.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/retrograde/sweep/sweep.hpp"
#include "solver/retrograde/values/hold.hpp"

namespace morris {
namespace {

/// How many steps ahead to look for a layer's next use.
constexpr std::size_t horizon = 8;
/// The slots that a sweep needs. Only two captures in a turn ever need more.
constexpr std::size_t usual_slots = 5;

/// The sizes whose wins a sweep finds. Where the loser has no slide, the winner's moves are not followed.
Sizes sizes_slid_to(const Definition& game, const Step& sweep) {
  Sizes sizes{};
  for (const int size : sweep.solved) {
    const TableId wins = sweep.layer.after_loser_slides().table(size);
    if (std::ranges::count(child_tables(game, sweep.layer.table(size)), wins) != 0) sizes |= Sizes::of(size);
  }
  return sizes;
}

}  // namespace

std::size_t ValueSteps::slots_needed(const Step& step) {
  const std::set<Layer> layers = step.input_layers();
  if (!step.sweeps) return 1 + layers.size();
  return std::max<std::size_t>(usual_slots, 2 + std::ranges::count(layers, TableKind::wins, &Layer::kind));
}

std::size_t ValueSteps::slot_bytes(const Index& index, const Step& step) {
  std::size_t bytes = layer_bytes(index, step.layer.pieces);
  for (const Layer& layer : step.input_layers()) bytes = std::max(bytes, layer_bytes(index, layer.pieces));
  return bytes;
}

/// Slots only grow, and only as far as needed: pages that are never touched cost nothing.
void ValueSteps::divide_memory(const Step& step) {
  const std::size_t needed = slot_bytes(context_.index, step);
  if (needed <= slot_bytes_ && slots_.size() >= slots_needed(step)) return;
  slot_bytes_ = needed;
  slots_.assign(std::min(std::max(usual_slots, slots_needed(step)), memory_.size() / needed), {});
  for (std::size_t i = 0; i < slots_.size(); ++i)
    slots_[i].words = reinterpret_cast<Word*>(&memory_[i * needed]);
}

/// Empties the slot whose layer is needed last.
ValueSteps::Slot& ValueSteps::claim_slot() {
  const auto steps_to_use = [&](const Slot& slot) -> std::size_t {
    if (slot.in_use) return 0;
    if (!slot.sizes.empty() && step_->inputs_in(slot.layer) != Sizes{}) return 1;
    for (std::size_t ahead = 0; !slot.sizes.empty() && ahead < std::min(horizon, later_.size()); ++ahead) {
      if (later_[ahead].inputs_in(slot.layer) != Sizes{}) return 2 + ahead;
    }
    return 2 + horizon;
  };
  Slot& slot = *std::ranges::max_element(slots_, {}, steps_to_use);
  if (slot.in_use) throw std::logic_error("a step needs more slots than were planned for it");
  slot = {.words = slot.words, .in_use = true};
  return slot;
}

ValueLayer ValueSteps::view(const Slot& slot, int pieces) const {
  return {slot.words, truth_table_words(context_.variables(pieces))};
}

ValueSteps::Slot* ValueSteps::slot_with(const Layer& layer, Sizes sizes) {
  const auto found = std::ranges::find_if(
      slots_, [&](const Slot& slot) { return slot.layer == layer && slot.sizes.has_all(sizes); });
  return found != slots_.end() ? &*found : nullptr;
}

ValueLayer ValueSteps::input(const Layer& layer) {
  const Sizes sizes = step_->inputs_in(layer);
  if (sizes.empty()) return {};
  if (Slot* found = slot_with(layer, sizes)) {
    found->in_use = true;
    return view(*found, layer.pieces);
  }
  Slot& slot = claim_slot();
  load_values(context_, layer, sizes, view(slot, layer.pieces));
  slot.layer = layer;
  slot.sizes = sizes;
  return view(slot, layer.pieces);
}

LoserTargets ValueSteps::loser_targets() {
  return LoserTargets::of(step_->layer, [&](const Layer& layer) { return input(layer); });
}

void ValueSteps::release_all_but(std::initializer_list<const Word*> kept) {
  for (Slot& slot : slots_) slot.in_use = std::ranges::count(kept, slot.words) != 0;
}

void ValueSteps::run(const Step& step, std::span<const Step> later) {
  step_ = &step;
  later_ = later;
  divide_memory(step);
  release_all_but({});
  if (const Slot* found = slot_with(step.layer, step.solved))
    return store_values(context_, step, view(*found, step.layer.pieces), [](std::uint32_t) {});

  const StepShape shape(context_, step);
  Slot& result = claim_slot();
  const ValueLayer rows = view(result, step.layer.pieces);
  if (step.sweeps) {
    step.holds ? sweep_holds(shape, rows) : sweep_losses(shape, rows);
  } else if (step.layer.kind == TableKind::losses) {
    find_losses(shape, rows);
  } else {
    find_wins(shape, rows);
  }
  result.layer = step.layer;
  result.sizes = step.solved;
}

void ValueSteps::find_wins(const StepShape& shape, const ValueLayer& wins) {
  const ValueLayer placed = input(shape.layer.after_winner_places());
  const ValueLayer slid = input(shape.layer.after_winner_slides());
  PerThread<ValueRules> all_rules(shape);
  store_values(context_, *step_, wins, [&](std::uint32_t row) {
    ValueRules& rules = all_rules.mine();
    std::fill_n(wins.row(row), shape.words, 0);
    rules.go_to(row);
    if (placed.words != nullptr) rules.add_wins(wins.row(row), rules.row().placements(), placed);
    if (slid.words != nullptr)
      rules.add_wins(wins.row(row), rules.row().slides(shape.layer.winner_hand), slid);
  });
}

void ValueSteps::find_losses(const StepShape& shape, const ValueLayer& losses) {
  const LoserTargets targets = loser_targets();
  PerThread<ValueRules> all_rules(shape);
  store_values(context_, *step_, losses, [&](std::uint32_t row) {
    ValueRules& rules = all_rules.mine();
    rules.go_to(row);
    rules.find_trapped(losses.row(row), targets);
  });
}

void ValueSteps::sweep_losses(const StepShape& shape, const ValueLayer& losses) {
  const int pieces = shape.layer.pieces;
  PerThread<ValueRules> all_rules(shape);
  const LoserTargets targets = loser_targets();
  const ValueLayer open = view(claim_slot(), pieces);
  parallel_for_rows(shape.rows.size(), [&](std::uint32_t row) {
    ValueRules& rules = all_rules.mine();
    rules.go_to(row);
    rules.find_trapped(losses.row(row), targets);
    shape.copy_wanted(losses.row(row), open.row(row));
  });

  release_all_but({losses.words, open.words});
  const ValueLayer placed = input(shape.layer.after_winner_places());
  Slot& wins_slot = claim_slot();
  const ValueLayer wins = view(wins_slot, pieces);
  parallel_for_rows(shape.rows.size(), [&](std::uint32_t row) {
    std::fill_n(wins.row(row), shape.words, 0);
    if (placed.words == nullptr) return;
    ValueRules& rules = all_rules.mine();
    rules.go_to(row);
    rules.add_wins(wins.row(row), rules.row().placements(), placed);
    shape.copy_wanted(wins.row(row), wins.row(row));
  });

  release_all_but({losses.words, open.words, wins.words});
  sweep(shape, {wins, open, {claim_slot().words, claim_slot().words}}, nullptr);
  // The sweep has found the layer's wins too, so their own step has only to store them.
  wins_slot.layer = shape.layer.after_loser_slides();
  wins_slot.sizes = sizes_slid_to(context_.game, *step_);
  store_values(context_, *step_, losses, [&](std::uint32_t row) {
    std::transform(open.row(row), open.row(row + 1), losses.row(row), losses.row(row),
                   [](Word saved, Word trapped) { return trapped & ~saved; });
  });
}

void ValueSteps::sweep_holds(const StepShape& shape, const ValueLayer& holds) {
  find_holds(shape, loser_targets(), holds);
  store_values(context_, *step_, holds, [](std::uint32_t) {});
}

}  // namespace morris
