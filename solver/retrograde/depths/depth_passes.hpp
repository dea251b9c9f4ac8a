// The depths and the ranks that follow from finished tables alone, one table at a time.
#pragma once

#include <optional>

#include "solver/retrograde/depths/depth_rules.hpp"
#include "solver/retrograde/depths/table_loading.hpp"

namespace morris {

/// The layers that a move leads to: after a placement, and after a slide.
inline std::array<Layer, 2> winner_targets(const Layer& layer) {
  return {layer.after_winner_places(), layer.after_winner_slides()};
}
inline std::array<Layer, 2> loser_targets(const Layer& layer) {
  return {layer.after_loser_places(), layer.after_loser_slides()};
}

/// The elements of each of a win pass's buffers for a layer.
inline std::size_t target_elements(const Index& index, const Step& step, const Layer& layer) {
  const Sizes sizes = step.inputs_in(layer);
  return sizes.empty() ? 0 : largest_table(index, layer, sizes | step.solved);
}

/// What the passes of a step share.
template <class Depth>
struct DepthStep {
  DepthStep(SolveContext& solve_context, const Step& planned)
      : context(solve_context),
        step(planned),
        cells(context, step),
        shape(context, step),
        rules(shape, std::ref(routes)) {}

  /// Reports the progress of the step, once its tables up to `size` are done.
  void report(int size) const {
    double done = 0;
    double total = 0;
    for (const int other : step.solved) {
      total += binomial(shape.variables, other);
      if (other == size) done = total;
    }
    context.report(done / total);
  }

  void load(const TableId& id, DepthTable<Depth>& table) { TableLoader(context, cells, id, table).load(); }

  SolveContext& context;
  const Step& step;
  CellRange<Depth> cells;
  StepShape shape;
  /// The routes for the size in hand.
  Routes routes;
  PerThread<DepthRules<Depth>> rules;
};

/// The losses that the winner's placements, or its slides, lead to, one size at a time.
template <class Depth>
class WinnerTarget {
 public:
  /// Takes a buffer of `elements` for each number of pieces up to `most_taken`.
  WinnerTarget(DepthStep<Depth>& work, const Layer& layer, int most_taken, std::size_t elements, Arena& arena)
      : work_(work), layer_(layer), most_taken_(most_taken) {
    for (int taken = 0; taken <= most_taken; ++taken) losses_[taken].depths = arena.take<Depth>(elements);
    // Rows can be lists only if no single depth is looked up in them, as it is for the columns with nothing
    // to take.
    losses_[0].lists_few = most_taken < 2 && work.context.game.rules.all_in_mills != AllInMills::no_capture;
  }

  /// Finds the best that a capture leads to, in each row that has a mill. Calls with ascending sizes load
  /// most inputs once.
  void find_captures(int size) {
    const Sizes beaten = work_.context.beaten_sizes(layer_);
    const auto losses_of = [&](int smaller) -> const DepthTable<Depth>* {
      if (beaten.has(smaller)) return nullptr;
      load(smaller);
      return losses_.data();
    };
    losses_[1].columns = losses_[2].columns = nullptr;
    if (most_taken_ > 1 && size > 1 && !beaten.has(size - 1)) {
      take_one(size - 1, losses_of(size - 2), losses_[1]);
      take_none(size - 1, losses_[1]);
      take_one(size, &losses_[1], losses_[2]);
    }
    if (most_taken_ > 0 && size > 0) take_one(size, losses_of(size - 1), losses_[1]);
  }

  /// Finds the losses after a move that takes nothing, which may be one that closes a mill.
  void find_quiet_moves(int size) {
    load(size);
    if (most_taken_ == 0 || work_.context.game.rules.all_in_mills != AllInMills::no_capture) return;
    take_none(size, losses_[1]);
    if (losses_[2].columns != nullptr) take_none(size, losses_[2]);
  }

  [[nodiscard]] const ByTaken<Depth>& losses() const { return losses_; }

 private:
  void load(int size) {
    if (std::exchange(loaded_size_, size) != size) work_.load(layer_.table(size), losses_[0]);
  }

  /// Fills `taken` with the best of `losses` that one capture leads to. `losses` is null where the capture
  /// ends the game.
  void take_one(int size, const DepthTable<Depth>* losses, DepthTable<Depth>& taken) {
    SolveContext& context = work_.context;
    const std::span<const Bitboard> rows = context.index.rows(layer_.pieces);
    const Columns& smaller = context.columns(layer_.pieces, size - 1);
    taken.columns = &context.columns(layer_.pieces, size);
    taken.any_won.resize(rows.size());
    parallel_for_rows(rows.size(), [&](std::uint32_t row) {
      taken.any_won[row] =
          context.game.board.in_mills(rows[row]) != 0 && (losses == nullptr || losses->any_won[row] != 0);
      if (taken.any_won[row] == 0) return;
      DepthRules<Depth>& rules = work_.rules.mine();
      rules.row().go_to(rows[row]);
      if (losses != nullptr && !losses->list(row).empty())
        return rules.take_few(taken.row(row), *taken.columns, losses->list(row));
      rules.take(taken.row(row), *taken.columns, losses == nullptr ? nullptr : losses->row(row), smaller);
    });
  }

  /// Gives the columns with nothing to take the losses of their own size.
  void take_none(int size, DepthTable<Depth>& taken) {
    load(size);
    const DepthTable<Depth>& losses = losses_[0];
    const std::span<const Bitboard> rows = work_.context.index.rows(layer_.pieces);
    if (std::exchange(taken.columns, losses.columns) == nullptr) taken.any_won.assign(rows.size(), 0);
    parallel_for_rows(rows.size(), [&](std::uint32_t number) {
      if (losses.any_won[number] == 0 || work_.context.game.board.in_mills(rows[number]) == 0) return;
      Row& row = work_.rules.mine().row();
      row.go_to(rows[number]);
      for (const Column column : row.safe_columns(size)) {
        if (column.count() != size) continue;
        if (std::exchange(taken.any_won[number], 1) == 0)
          std::fill(taken.row(number), taken.row(number + 1), not_won<Depth>);
        taken.row(number)[column_number(column)] = losses.row(number)[column_number(column)];
      }
    });
  }

  DepthStep<Depth>& work_;
  Layer layer_;
  int most_taken_;
  int loaded_size_ = -1;
  ByTaken<Depth> losses_;
};

/// Finds the best cell that the winner can move to. In a step that sweeps, only placements
/// count.
template <class Depth>
class WinPass {
 public:
  WinPass(DepthStep<Depth>& work, Arena arena) : work_(work) {
    for (std::size_t i = 0; const Layer& layer : winner_targets(work.step.layer)) {
      target_sizes_[i] = work.step.inputs_in(layer);
      targets_[i].emplace(work, layer, most_taken(work.context.game, i == 0, layer.pieces, layer.winner_hand),
                          target_elements(work.context.index, work.step, layer), arena);
      ++i;
    }
  }

  /// Loads what the table of `size` needs. Ascending sizes load each input once.
  void prepare(int size) {
    work_.routes.clear();
    size_ = size;
    columns_ = &work_.context.columns(work_.step.layer.pieces, size);
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (!target_sizes_[i].has(size)) continue;
      shared_ = &work_.context.columns(work_.step.layer.pieces + 1, size);
      targets_[i]->find_captures(size);
      targets_[i]->find_quiet_moves(size);
    }
  }

  /// The depths of one row, which last until the thread's next row.
  Depth* row(std::uint32_t number) {
    DepthRules<Depth>& rules = work_.rules.mine();
    Row& row = rules.row();
    Depth* depths = rules.result();
    row.go_to(work_.shape.rows[number]);
    std::fill_n(depths, columns_->count(), not_won<Depth>);
    if (target_sizes_[0].has(size_))
      rules.follow_moves(depths, *columns_, *shared_, row.placements(), targets_[0]->losses());
    if (target_sizes_[1].has(size_))
      rules.follow_moves(depths, *columns_, *shared_, row.slides(work_.step.layer.winner_hand),
                         targets_[1]->losses());
    if (work_.cells.has_ranks())
      rules.mark_finished_draws(depths, size_, work_.step.layer.winner_hand, work_.cells.drawn());
    return depths;
  }

 private:
  DepthStep<Depth>& work_;
  /// The losses after a placement, and after a slide.
  std::array<std::optional<WinnerTarget<Depth>>, 2> targets_;
  std::array<Sizes, 2> target_sizes_{};

  int size_ = 0;
  const Columns* columns_ = nullptr;
  const Columns* shared_ = nullptr;
};

/// Finds the worst cell that the loser can move to, apart from the slides that a sweep follows.
template <class Depth>
class LossPass {
 public:
  LossPass(DepthStep<Depth>& work, Arena arena) : work_(work), value_rules_(work.shape) {
    for (std::size_t i = 0; const Layer& quiet : loser_targets(work.step.layer)) {
      for (int taken = 0; taken <= work.step.most_taken; ++taken) {
        const Layer layer = quiet.less_pieces(taken);
        wins_[i][taken].depths =
            arena.take<Depth>(largest_table(work.context.index, layer, work.step.inputs_in(layer)));
      }
      ++i;
    }
  }

  void prepare(int size) {
    work_.routes.clear();
    size_ = size;
    columns_ = &work_.context.columns(work_.step.layer.pieces, size);
    larger_ = size < work_.shape.variables && work_.step.layer.loser_hand > 0
                  ? &work_.context.columns(work_.step.layer.pieces, size + 1)
                  : nullptr;
    for (std::size_t i = 0; const Layer& quiet : loser_targets(work_.step.layer)) {
      for (int taken = 0; taken <= work_.step.most_taken; ++taken) {
        const TableId table = quiet.less_pieces(taken).table(i == 0 ? size + 1 : size);
        wins_[i][taken].columns = nullptr;
        if (work_.step.inputs.contains(table)) work_.load(table, wins_[i][taken]);
      }
      ++i;
    }
  }

  /// The depths of one row, which last until the thread's next row. `placed` is that row of the wins which a
  /// quiet placement leads to, where those are not among the step's inputs.
  const Depth* row(std::uint32_t number, const Depth* placed = nullptr) {
    DepthRules<Depth>& rules = work_.rules.mine();
    const auto quiet = [&](const ByTaken<Depth>& wins) {
      return wins[0].columns != nullptr ? wins[0].row(number) : nullptr;
    };
    Depth* depths = rules.result();
    rules.row().go_to(work_.shape.rows[number]);
    std::fill_n(depths, columns_->count(), 0);
    if (placed == nullptr) placed = quiet(wins_[0]);
    if (placed != nullptr) rules.follow_loser(depths, *columns_, *larger_, placed, wins_[0]);
    if (const Depth* slid = quiet(wins_[1]); slid != nullptr || work_.step.sweeps)
      rules.follow_loser(depths, *columns_, *columns_, slid, wins_[1]);

    if (value_rules_.mine().has_exemptions(Sizes::of(size_))) exempt(number, depths);
    return depths;
  }

 private:
  void exempt(std::uint32_t number, Depth* depths) {
    std::vector<Word> exempted(work_.shape.words);
    ValueRules& rules = value_rules_.mine();
    rules.go_to(number);
    rules.add_exemptions(exempted.data());
    for_each_column(work_.shape.variables, size_, [&](Column column) {
      if (test_bit(exempted.data(), column)) *depths = work_.cells.drawn();
      ++depths;
    });
  }

  DepthStep<Depth>& work_;
  PerThread<ValueRules> value_rules_;
  /// The wins after a placement, and after a slide.
  std::array<ByTaken<Depth>, 2> wins_;
  int size_ = 0;
  const Columns* columns_ = nullptr;
  const Columns* larger_ = nullptr;
};

}  // namespace morris
