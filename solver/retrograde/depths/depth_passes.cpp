#include "solver/retrograde/depths/depth_passes.hpp"

namespace morris {
namespace {

std::array<Layer, 4> loser_targets(const Layer& layer) {
  return {layer.after_loser_places(), layer.after_loser_places().less_a_piece(), layer.after_loser_slides(),
          layer.after_loser_slides().less_a_piece()};
}

/// The elements of each of a win pass's two buffers for a layer.
std::size_t target_elements(const Index& index, const Step& step, const Layer& layer) {
  const Sizes sizes = step.inputs_in(layer);
  return sizes.empty() ? 0 : largest_table(index, layer, sizes | step.solved);
}

}  // namespace

template <class Depth>
void find_best_captures(DepthStep<Depth>& work, int pieces, int size, const DepthTable<Depth>* losses,
                        DepthTable<Depth>& taken) {
  SolveContext& context = work.context;
  const std::span<const Bitboard> rows = context.index.rows(pieces);
  const Columns& smaller = context.columns(pieces, size - 1);
  taken.columns = &context.columns(pieces, size);
  taken.any_won.resize(rows.size());
  parallel_for_rows(rows.size(), [&](std::uint32_t row) {
    taken.any_won[row] =
        context.game.board.in_mills(rows[row]) != 0 && (losses == nullptr || losses->any_won[row] != 0);
    if (taken.any_won[row] == 0) return;
    DepthRules<Depth>& rules = work.rules.mine();
    rules.row().go_to(rows[row]);
    rules.take(taken.row(row), size, *taken.columns, losses == nullptr ? nullptr : losses->row(row), smaller);
  });
}

template <class Depth>
std::size_t WinPass<Depth>::bytes(const Index& index, const Step& step) {
  return 2 * Arena::footprint(sizeof(Depth) *
                              target_elements(index, step, step.layer.after_winner_places())) +
         2 * Arena::footprint(sizeof(Depth) * target_elements(index, step, step.layer.after_winner_slides()));
}

template <class Depth>
WinPass<Depth>::WinPass(DepthStep<Depth>& work, Arena arena)
    : work_(work),
      placed_{work.step.layer.after_winner_places()},
      slid_{work.step.layer.after_winner_slides()} {
  for (Target* target : {&placed_, &slid_}) {
    const std::size_t elements = target_elements(work.context.index, work.step, target->layer);
    target->sizes = work.step.inputs_in(target->layer);
    target->losses.depths = arena.take<Depth>(elements);
    target->taken.depths = arena.take<Depth>(elements);
  }
}

template <class Depth>
void WinPass<Depth>::load(Target& target, int size) {
  if (target.loaded_size != size) work_.load(work_.context, target.layer.table(size), target.losses);
  target.loaded_size = size;
}

template <class Depth>
void WinPass<Depth>::find_captures(Target& target) {
  const bool ends_game = work_.context.beaten_size(target.layer) == Sizes::of(size_ - 1);
  if (!ends_game && !target.sizes.has(size_ - 1)) return;
  if (!ends_game) load(target, size_ - 1);
  find_best_captures(work_, target.layer.pieces, size_, ends_game ? nullptr : &target.losses, target.taken);
}

template <class Depth>
void WinPass<Depth>::prepare(int size) {
  size_ = size;
  columns_ = &work_.context.columns(work_.step.layer.pieces, size);
  for (Target* target : {&placed_, &slid_}) {
    target->taken.columns = nullptr;
    if (!target->sizes.has(size)) continue;
    shared_ = &work_.context.columns(work_.step.layer.pieces + 1, size);
    if (size > 0 && !work_.context.game.rules.row_wins) find_captures(*target);
    load(*target, size);
  }
}

template <class Depth>
const Depth* WinPass<Depth>::row(std::uint32_t number) {
  DepthRules<Depth>& rules = work_.rules.mine();
  Row& row = rules.row();
  Depth* depths = rules.result();
  row.go_to(work_.shape.rows[number]);
  std::fill_n(depths, columns_->count(), not_won<Depth>);
  if (placed_.loaded_size == size_)
    rules.follow_moves(depths, *columns_, *shared_, row.placements(), placed_.losses, placed_.taken);
  if (slid_.loaded_size == size_) {
    rules.follow_moves(depths, *columns_, *shared_, row.slides(work_.step.layer.winner_hand), slid_.losses,
                       slid_.taken);
  }
  return depths;
}

template <class Depth>
std::size_t LossPass<Depth>::bytes(const Index& index, const Step& step) {
  std::size_t total = 0;
  for (const Layer& layer : loser_targets(step.layer)) {
    total += Arena::footprint(sizeof(Depth) * largest_table(index, layer, step.inputs_in(layer)));
  }
  return total;
}

template <class Depth>
LossPass<Depth>::LossPass(DepthStep<Depth>& work, Arena arena) : work_(work), value_rules_(work.shape) {
  for (std::size_t i = 0; const Layer& layer : loser_targets(work.step.layer)) {
    wins_[i++].depths =
        arena.take<Depth>(largest_table(work.context.index, layer, work.step.inputs_in(layer)));
  }
}

template <class Depth>
void LossPass<Depth>::prepare(int size) {
  size_ = size;
  columns_ = &work_.context.columns(work_.step.layer.pieces, size);
  for (std::size_t i = 0; const Layer& layer : loser_targets(work_.step.layer)) {
    const TableId table = layer.table(layer.loser_hand < work_.step.layer.loser_hand ? size + 1 : size);
    wins_[i].columns = nullptr;
    if (work_.step.inputs.contains(table)) work_.load(work_.context, table, wins_[i]);
    ++i;
  }
}

template <class Depth>
const Depth* LossPass<Depth>::row(std::uint32_t number) {
  DepthRules<Depth>& rules = work_.rules.mine();
  const auto& [placed, placed_and_taken, slid, slid_and_taken] = wins_;
  Depth* depths = rules.result();
  rules.row().go_to(work_.shape.rows[number]);
  std::fill_n(depths, columns_->count(), 0);
  if (placed.columns != nullptr)
    rules.follow_placements(depths, size_, *columns_, placed.row(number), *placed.columns, placed_and_taken);
  if (work_.step.sweeps) rules.follow_taking_slides(depths, size_, *columns_, slid_and_taken);
  if (slid.columns != nullptr)
    rules.follow_slides(depths, size_, *columns_, slid.row(number), slid_and_taken);
  if (value_rules_.mine().has_exemptions(Sizes::of(size_))) exempt(number, depths);
  return depths;
}

template <class Depth>
void LossPass<Depth>::exempt(std::uint32_t number, Depth* depths) {
  std::vector<Word> exempted(work_.shape.words);
  ValueRules& rules = value_rules_.mine();
  rules.go_to(number);
  rules.add_exemptions(exempted.data());
  for_each_column(work_.shape.variables, size_, [&](Column column) {
    if (test_bit(exempted.data(), column)) *depths = work_.drawn;
    ++depths;
  });
}

template void find_best_captures(DepthStep<std::uint8_t>&, int, int, const DepthTable<std::uint8_t>*,
                                 DepthTable<std::uint8_t>&);
template class WinPass<std::uint8_t>;
template class WinPass<std::uint16_t>;
template class LossPass<std::uint8_t>;
template class LossPass<std::uint16_t>;

}  // namespace morris
