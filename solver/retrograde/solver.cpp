#include "solver/retrograde/solver.hpp"

#include "morris/errors.hpp"
#include "solver/retrograde/depth_rules.hpp"
#include "solver/retrograde/depth_steps.hpp"
#include "solver/retrograde/sweep.hpp"
#include "solver/retrograde/value_steps.hpp"

namespace morris {

MemoryNeed memory_needed(const Definition& game, const Index& index, std::span<const Step> steps,
                         int threads) {
  constexpr std::size_t program_bytes = std::size_t{24} << 20;
  constexpr std::size_t thread_bytes = std::size_t{4} << 20;
  MemoryNeed need;
  for (const Step& step : steps) {
    const int variables = index.points() - step.layer.pieces;
    std::size_t other = step.sweeps ? sweep_overhead(game, index, step, threads) : 0;
    if (step.content == Content::values) {
      need.tables =
          std::max(need.tables, ValueSteps::slots_needed(step) * ValueSteps::slot_bytes(index, step));
      other += std::size_t{24} * threads * truth_table_words(variables);
    } else {
      const std::size_t tables = depth_step_bytes<std::uint8_t>(index, step);
      need.tables = std::max(need.tables, tables);
      // The starts of the runs, for three kinds of row.
      other += (std::size_t{96} * count(step.solved)
                << std::min(variables, index.points() - game.board.low_points())) /
               4;
      // The columns that wait for their level cannot be counted beforehand: fitted to Morabaraba.
      other += step.sweeps ? tables / 3 : 0;
      other += std::size_t{6} * threads * DepthRules<std::uint8_t>::longest_row(variables, step.solved);
    }
    need.other = std::max(need.other, other + program_bytes + threads * thread_bytes);
  }
  return need;
}

struct Solver::State {
  State(Workshop workshop, std::size_t table_bytes) : shop(std::move(workshop)) { allocate(table_bytes); }

  void allocate(std::size_t bytes) {
    values.reset();
    pages.reset();
    pages = std::make_unique<Pages>(bytes, /*huge=*/true);
    values = std::make_unique<ValueSteps>(shop, pages->bytes());
  }

  template <class Depth>
  bool try_depths(const Step& step) {
    if (const std::size_t bytes = depth_step_bytes<Depth>(shop.index, step); bytes > pages->bytes().size())
      allocate(bytes);
    try {
      run_depth_step<Depth>(shop, step, Arena(pages->bytes()));
      return true;
    } catch (const DepthOverflow&) {
      return false;
    }
  }

  Workshop shop;
  std::unique_ptr<Pages> pages;
  std::unique_ptr<ValueSteps> values;
};

Solver::Solver(const Definition& game, const Index& index, const Kernels& kernels, TableStore& store,
               std::size_t table_bytes)
    : state_(std::make_unique<State>(Workshop(game, index, kernels, store), table_bytes)) {}

Solver::~Solver() = default;

void Solver::run(const Step& step, std::span<const Step> later, const std::function<void(double)>& report) {
  state_->shop.report = report;
  if (step.content == Content::values) return state_->values->run(step, later);
  forget();
  if (!state_->try_depths<std::uint8_t>(step) && !state_->try_depths<std::uint16_t>(step)) {
    throw InputError("this game has wins of over 65,000 moves, too long for a table of depths");
  }
}

void Solver::forget() { state_->values->forget(); }

}  // namespace morris
