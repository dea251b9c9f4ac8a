#include "solver/retrograde/depths/depth_steps.hpp"

#include "solver/retrograde/depths/depth_levels.hpp"
#include "solver/retrograde/depths/depth_passes.hpp"

namespace morris {
namespace {

bool places_in_sweep(const Step& step) { return !step.inputs_in(step.layer.after_winner_places()).empty(); }

template <class Depth, class Pass>
void run_pass(DepthStep<Depth>& work, Pass pass, Depth add) {
  for (const int size : work.step.written) {
    pass.prepare(size);
    store_depths(work.context, work.step.layer.table(size), add,
                 [&](std::uint32_t row) { return pass.row(row); });
    report_size(work.context, work.step, size, 0, 1);
  }
}

template <class Depth, class Pass>
void fill_layer(DepthStep<Depth>& work, Pass pass, const DepthLayer<Depth>& layer) {
  for (const int size : work.step.solved) {
    pass.prepare(size);
    const std::uint32_t columns = binomial(work.shape.variables, size);
    parallel_for_rows(work.shape.rows.size(),
                      [&](std::uint32_t row) { std::copy_n(pass.row(row), columns, layer.part(row, size)); });
  }
}

/// Opens the columns that no capture or placement saves, and clears the wins.
template <class Depth>
void start_sweep(const DepthStep<Depth>& work, const DepthLayer<Depth>& losses, const SweepMemory& memory) {
  const StepShape& shape = work.shape;
  std::array<Packing, max_pieces + 1> packings;
  for (const int size : shape.sizes) packings[size] = Packing(shape.variables, size);
  const std::size_t longest = DepthRules<Depth>::longest_row(shape.variables, shape.sizes);
  PerThread<std::vector<Word>> bits(longest / 64 + 1);
  PerThread<std::vector<Depth>> unused(longest + slack);
  parallel_for_rows(shape.rows.size(), [&](std::uint32_t row) {
    std::fill_n(memory.wins.row(row), shape.words, 0);
    std::fill_n(memory.open.row(row), shape.words, 0);
    for (const int size : shape.sizes) {
      shape.context.kernels.template depths<Depth>().pack(losses.part(row, size),
                                                          binomial(shape.variables, size), 0,
                                                          bits.mine().data(), unused.mine().data());
      shape.context.kernels.packing.deposit(bits.mine().data(), 1, packings[size], memory.open.row(row));
    }
  });
}

/// Each column first gets the depth that its captures and placements allow. The sweeps then raise it to the
/// level at which its last slide is refuted, and a column that they leave open is not lost.
template <class Depth>
void run_sweep(DepthStep<Depth>& work, Arena arena, int longest_input) {
  SolveContext& context = work.context;
  const Step& step = work.step;
  const StepShape& shape = work.shape;
  DepthLayer<Depth> losses(shape.variables, step.solved);
  DepthLayer<Depth> placed_wins = losses;
  losses.depths = arena.take<Depth>(shape.rows.size() * losses.stride());
  if (places_in_sweep(step)) {
    placed_wins.depths = arena.take<Depth>(shape.rows.size() * losses.stride());
    fill_layer(work, WinPass<Depth>(work, arena), placed_wins);
  }
  fill_layer(work, LossPass<Depth>(work, arena), losses);

  const auto take_rows = [&] { return arena.take<Word>(layer_words(context.index, step.layer.pieces)); };
  const SweepMemory memory{
      {take_rows(), shape.words}, {take_rows(), shape.words}, {take_rows(), take_rows()}};
  start_sweep(work, losses, memory);
  DepthLevels<Depth> levels(shape, losses, placed_wins, longest_input + 1);
  sweep(shape, memory, &levels);

  for (const int size : step.written) {
    const Packing packing(shape.variables, size);
    const Columns& columns = context.columns(step.layer.pieces, size);
    PerThread<std::vector<Word>> open(columns.words());
    store_depths(context, step.layer.table(size), Depth{0}, [&](std::uint32_t row) {
      context.kernels.packing.extract(memory.open.row(row), 1, packing, open.mine().data());
      context.kernels.depths<Depth>().erase({open.mine().data(), columns.words()}, losses.part(row, size));
      return losses.part(row, size);
    });
    report_size(context, step, size, 0.85, 0.15);
  }
}

}  // namespace

void report_size(const SolveContext& context, const Step& step, int size, double start, double share) {
  double done = 0;
  double total = 0;
  for (const int other : step.solved) {
    total += context.index.column_count(step.layer.pieces, other);
    if (other == size) done = total;
  }
  context.report(start + share * done / total);
}

template <class Depth>
std::size_t depth_step_bytes(const Index& index, const Step& step, double frontier_share) {
  const std::size_t wins = WinPass<Depth>::bytes(index, step);
  const std::size_t losses = LossPass<Depth>::bytes(index, step);
  if (!step.sweeps) return step.layer.marks == Marks::wins ? wins : losses;
  const int pieces = step.layer.pieces;
  const std::size_t layer = sizeof(Depth) * index.row_count(pieces) *
                            DepthLayer<Depth>(index.points() - pieces, step.solved).stride();
  const std::size_t bits = Arena::footprint(8 * layer_words(index, pieces));
  const auto frontier = static_cast<std::size_t>(frontier_share * static_cast<double>(bits));
  return (places_in_sweep(step) ? 2 : 1) * Arena::footprint(layer) +
         std::max({wins, losses, 2 * (bits + frontier)});
}

template <class Depth>
void run_depth_step(SolveContext& context, const Step& step, Arena arena) {
  int longest_input = 0;
  for (const TableId& input : step.inputs) {
    longest_input = std::max(longest_input, context.store.open({input, Content::depths})->longest());
  }
  if (longest_input + 1 >= not_won<Depth>) throw DepthOverflow();

  context.keep_columns_near(step.layer.pieces);
  DepthStep<Depth> work(context, step);
  if (step.sweeps) {
    run_sweep(work, arena, longest_input);
  } else if (step.layer.marks == Marks::wins) {
    run_pass(work, WinPass<Depth>(work, arena), Depth{1});
  } else {
    run_pass(work, LossPass<Depth>(work, arena), Depth{0});
  }
}

template std::size_t depth_step_bytes<std::uint8_t>(const Index&, const Step&, double);
template std::size_t depth_step_bytes<std::uint16_t>(const Index&, const Step&, double);
template void run_depth_step<std::uint8_t>(SolveContext&, const Step&, Arena);
template void run_depth_step<std::uint16_t>(SolveContext&, const Step&, Arena);

}  // namespace morris
