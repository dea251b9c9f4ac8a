// Runs the steps that make values and distances under a move limit.
#include <algorithm>
#include <functional>

#include "solver/retrograde/depths/table_storing.hpp"
#include "solver/retrograde/distances/distance_levels.hpp"

namespace morris {
namespace {

ValueLayer load_input(SolveContext& context, const Step& step, const Layer& layer, Arena& arena) {
  const Sizes sizes = step.inputs_in(layer);
  if (sizes.empty()) return {};
  const ValueLayer memory = take_layer(context.index, layer.pieces, arena);
  load_values(context, layer, sizes, memory);
  return memory;
}

/// Works out all that other layers decide, for every size at once: where the loser is trapped, and what the
/// winner's placements win.
void follow_other_layers(SolveContext& context, const Step& step, Arena arena, const WinnerResets& resets) {
  const StepShape shape(context, step);
  const auto input = [&](const Layer& layer) { return load_input(context, step, layer, arena); };
  const LoserTargets targets = LoserTargets::of(step.layer, input);
  const ValueLayer placed = input(step.layer.after_winner_places());
  PerThread<ValueRules> all_rules(shape);
  parallel_for_rows(shape.rows.size(), [&](std::uint32_t row) {
    ValueRules& rules = all_rules.mine();
    rules.go_to(row);
    rules.find_trapped(resets.losses.row(row), targets);
    if (placed.words == nullptr) return;
    std::fill_n(resets.placed_wins.row(row), shape.words, 0);
    rules.add_wins(resets.placed_wins.row(row), rules.row().placements(), placed);
  });
}

template <class Distance>
void store_wins(SolveContext& context, const TableId& id, const ValueLayer& bits,
                const DepthTable<Distance>& wins) {
  const Packing& packing = context.packing(id.winner_pieces(), id.loser_pieces());
  PerThread<std::vector<Word>> buffers(wins.columns->words());
  store_depths<Distance>(context, id, [&](std::uint32_t row) {
    const std::span<Word> others = buffers.mine();
    context.kernels.packing.extract(bits.row(row), 1, packing, others.data());
    std::ranges::transform(others, others.begin(), std::bit_not());
    context.kernels.depths<Distance>().erase(others, wins.row(row));
    return wins.row(row);
  });
}

/// Turns the trapped columns of one size into its losses, which the captures from the next sizes lead to.
template <class Distance>
void solve_size(SolveContext& context, Step step, int size, Arena arena, const WinnerResets& resets) {
  step.solved = Sizes::of(size);
  const StepShape shape(context, step);
  const int pieces = step.layer.pieces;
  const auto take_table = [&] {
    return DepthTable<Distance>{arena.take<Distance>(largest_table(context.index, step.layer, step.solved)),
                                &context.columns(pieces, size)};
  };
  const auto take_rows = [&] { return take_layer(context.index, pieces, arena); };
  const SweepMemory memory{
      take_rows(), take_rows(), {take_rows().words, take_rows().words, take_rows().words}};
  const DepthTable<Distance> wins = take_table();
  const DepthTable<Distance> losses = take_table();

  parallel_for_rows(shape.rows.size(), [&](std::uint32_t row) {
    std::fill_n(memory.wins.row(row), shape.words, 0);
    shape.copy_wanted(resets.losses.row(row), memory.open.row(row));
    std::fill(wins.row(row), wins.row(row + 1), 1);
    std::fill(losses.row(row), losses.row(row + 1), not_won<Distance>);
  });
  DistanceLevels<Distance> levels(shape, resets, memory.open, wins, losses);
  sweep(shape, memory, &levels);
  parallel_for_rows(shape.rows.size(), [&](std::uint32_t row) {
    std::transform(memory.open.row(row), memory.open.row(row + 1), resets.losses.row(row),
                   resets.losses.row(row), [](Word saved, Word trapped) { return trapped & ~saved; });
  });

  if (step.written.has(size))
    store_depths<Distance>(context, step.layer.table(size),
                           [&](std::uint32_t row) { return losses.row(row); });
  if (step.wins_written.has(size))
    store_wins(context, step.layer.after_loser_slides().table(size), memory.wins, wins);
}

}  // namespace

std::size_t distance_step_bytes(const Index& index, const Step& step, int distance_bytes,
                                double frontier_share) {
  std::size_t inputs = 0;
  for (const Layer& layer : step.input_layers()) inputs += layer_bytes(index, layer.pieces);

  const std::size_t bits = layer_bytes(index, step.layer.pieces);
  const auto frontier = static_cast<std::size_t>(frontier_share * static_cast<double>(bits));
  const std::size_t table = Arena::footprint(distance_bytes * largest_table(index, step.layer, step.solved));
  return (step.winner_places() ? 2 : 1) * bits + std::max(inputs, 2 * bits + 3 * frontier + 2 * table);
}

template <class Distance>
void run_distance_step(SolveContext& context, const Step& step, Arena arena) {
  const int pieces = step.layer.pieces;
  context.keep_columns_near(pieces);
  const WinnerResets resets{take_layer(context.index, pieces, arena),
                            step.winner_places() ? take_layer(context.index, pieces, arena) : ValueLayer{}};
  follow_other_layers(context, step, arena, resets);

  const std::function<void(double)> report = context.report;
  for (double done = 0; const int size : step.solved) {
    context.report = [=, &step](double share) { report((done + share) / step.solved.count()); };
    solve_size<Distance>(context, step, size, arena, resets);
    ++done;
  }
}

template void run_distance_step<std::uint8_t>(SolveContext&, const Step&, Arena);
template void run_distance_step<std::uint16_t>(SolveContext&, const Step&, Arena);

}  // namespace morris
