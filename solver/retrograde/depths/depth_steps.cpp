// Runs the steps that make depths, and the passes that make ranks.
#include "solver/retrograde/depths/depth_levels.hpp"
#include "solver/retrograde/depths/depth_passes.hpp"
#include "solver/retrograde/steps.hpp"

namespace morris {
namespace {

/// The part of an arena that a WinPass takes.
std::size_t win_pass_bytes(const Index& index, const Step& step, std::size_t depth_bytes) {
  std::size_t total = 0;
  for (const Layer& layer : winner_targets(step.layer))
    total += (1 + step.most_taken) * Arena::footprint(depth_bytes * target_elements(index, step, layer));
  return total;
}

/// The part of an arena that a LossPass takes.
std::size_t loss_pass_bytes(const Index& index, const Step& step, std::size_t depth_bytes) {
  std::size_t total = 0;
  for (const Layer& quiet : loser_targets(step.layer)) {
    for (int taken = 0; taken <= step.most_taken; ++taken) {
      const Layer layer = quiet.less_pieces(taken);
      total += Arena::footprint(depth_bytes * largest_table(index, layer, step.inputs_in(layer)));
    }
  }
  return total;
}

template <class Depth>
void run_loss_pass(DepthStep<Depth>& work, Arena arena) {
  LossPass<Depth> pass(work, arena);
  const auto rows = static_cast<std::uint32_t>(work.shape.rows.size());
  for (const int size : work.step.written) {
    pass.prepare(size);
    CellSink<Depth> losses(work.context, work.cells, work.step.layer.table(size));
    parallel_for_rows(rows, std::max(tile_rows_for(rows), losses.batch_rows()),
                      [&](std::uint32_t row) { losses.put(row, pass.row(row)); });
    losses.commit();
    work.report(size);
  }
}

/// Each row goes straight on to the follower's pass, if there is one, which spares reading the table back.
template <class Depth>
void run_win_pass(DepthStep<Depth>& work, Arena arena) {
  SolveContext& context = work.context;
  const Step& step = work.step;
  WinPass<Depth> win_pass(work, arena);
  std::optional<DepthStep<Depth>> later;
  std::optional<LossPass<Depth>> loss_pass;
  if (!step.followers.empty()) {
    arena.take<std::byte>(win_pass_bytes(context.index, step, sizeof(Depth)));
    loss_pass.emplace(later.emplace(context, step.followers.front()), arena);
  }
  const std::uint32_t rows = context.index.row_count(step.layer.pieces);
  for (const int size : step.written) {
    win_pass.prepare(size);
    CellSink<Depth> wins(context, work.cells, step.layer.table(size));
    std::optional<CellSink<Depth>> losses;
    if (later && size > 0 && later->step.written.has(size - 1)) {
      loss_pass->prepare(size - 1);
      losses.emplace(context, later->cells, later->step.layer.table(size - 1));
    }
    const std::uint32_t columns = binomial(work.shape.variables, size);
    const std::uint32_t tile =
        std::max({tile_rows_for(rows), wins.batch_rows(), losses ? losses->batch_rows() : 1});
    parallel_for_rows(rows, tile, [&](std::uint32_t row) {
      Depth* cells = win_pass.row(row);
      // A win is one move deeper than the loss that it leads to.
      for (const Depth first_rank = work.cells.first_rank; Depth & cell : std::span(cells, columns))
        cell += cell < first_rank ? 1 : 0;
      wins.put(row, cells);
      if (losses) losses->put(row, loss_pass->row(row, cells));
    });
    wins.commit();
    if (losses) losses->commit();
    work.report(size);
  }
}

/// Calls `take(row, size, depths)` for each row of each table.
template <class Depth, class Pass, class Take>
void for_each_row(DepthStep<Depth>& work, Pass pass, Take&& take) {
  for (const int size : work.step.solved) {
    pass.prepare(size);
    parallel_for_rows(work.shape.rows.size(), [&](std::uint32_t row) { take(row, size, pass.row(row)); });
  }
}

/// A column opens at the depth that its captures and placements allow, and is lost then or once its last
/// slide is refuted.
template <class Depth>
void run_sweep(DepthStep<Depth>& work, Arena arena, int longest_input) {
  SolveContext& context = work.context;
  const Step& step = work.step;
  const StepShape& shape = work.shape;
  DepthLayer<Depth> placed_wins(shape.variables, step.solved);
  if (step.winner_places()) {
    placed_wins.depths = arena.take<Depth>(shape.rows.size() * placed_wins.stride());
    for_each_row(work, WinPass<Depth>(work, arena), [&](std::uint32_t row, int size, const Depth* depths) {
      std::copy_n(depths, binomial(shape.variables, size), placed_wins.part(row, size));
    });
  }

  const auto take_rows = [&] { return take_layer(context.index, step.layer.pieces, arena); };
  const auto cleared = [&](const ValueLayer& layer) {
    parallel_for_rows(shape.rows.size(),
                      [&](std::uint32_t row) { std::fill_n(layer.row(row), shape.words, 0); });
    return layer;
  };
  const ValueLayer open = cleared(take_rows());
  DepthLevels<Depth> levels(shape, placed_wins, longest_input + 1);
  for_each_row(work, LossPass<Depth>(work, arena), [&](std::uint32_t row, int size, const Depth* depths) {
    levels.hold(row, size, depths, open.row(row));
  });
  sweep(shape, {cleared(take_rows()), open, {take_rows().words, take_rows().words}}, &levels);
  context.report(0.85);
  store_logged_depths<Depth>(context, step, shape, levels.log(), levels.packings());
}

}  // namespace

std::size_t depth_step_bytes(const Index& index, const Step& step, int depth_bytes, double frontier_share) {
  const std::size_t wins = win_pass_bytes(index, step, depth_bytes);
  const std::size_t losses = loss_pass_bytes(index, step, depth_bytes);
  if (!step.followers.empty())
    return Arena::footprint(wins) + loss_pass_bytes(index, step.followers.front(), depth_bytes);
  if (!step.sweeps) return step.layer.kind == TableKind::wins ? wins : losses;
  const int pieces = step.layer.pieces;
  const std::size_t layer =
      layer_columns(index.points() - pieces, step.solved) * index.row_count(pieces) * depth_bytes;
  const std::size_t bits = layer_bytes(index, pieces);
  const auto frontier = static_cast<std::size_t>(frontier_share * static_cast<double>(bits));
  return (step.winner_places() ? Arena::footprint(layer) : 0) +
         std::max(wins, bits + std::max(losses, bits + 2 * frontier));
}

template <class Depth>
void run_depth_step(SolveContext& context, const Step& step, Arena arena) {
  int longest_input = 0;
  for (const FileId& file : step.files_read()) {
    if (file.content == Content::metric && file.table.kind != TableKind::draws)
      longest_input = std::max(longest_input, context.store.open(file)->longest());
  }

  context.keep_columns_near(step.layer.pieces);
  DepthStep<Depth> work(context, step);
  if (longest_input + 1 >= work.cells.first_rank) throw DepthOverflow();
  if (step.sweeps) {
    run_sweep(work, arena, longest_input);
  } else if (step.layer.kind == TableKind::wins) {
    run_win_pass(work, arena);
  } else {
    run_loss_pass(work, arena);
  }
}

template void run_depth_step<std::uint8_t>(SolveContext&, const Step&, Arena);
template void run_depth_step<std::uint16_t>(SolveContext&, const Step&, Arena);

}  // namespace morris
