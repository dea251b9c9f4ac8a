// Depths that follow from finished tables alone, one table at a time.
#pragma once

#include <optional>

#include "solver/retrograde/depths/depth_rules.hpp"

namespace morris {

/// What the passes of a step share.
template <class Depth>
struct DepthStep {
  DepthStep(SolveContext& solve_context, const Step& planned)
      : context(solve_context), step(planned), shape(context, step), rules(shape, std::ref(routes)) {}

  SolveContext& context;
  const Step& step;
  StepShape shape;
  /// The routes for the size in hand.
  Routes routes;
  PerThread<DepthRules<Depth>> rules;

  // Loads an input. Ranks replace this, since they are found by the same passes, as bytes that are ordered
  // like depths.
  void (*load)(SolveContext&, const TableId&, DepthTable<Depth>&) = load_depths<Depth>;
  /// What a loss pass gives a game that the rules end as a draw.
  Depth drawn = not_won<Depth>;
};

/// The losses that the winner's placements, or its slides, lead to, one size at a time.
template <class Depth>
class WinnerTarget {
 public:
  /// Takes a buffer of `elements` for each number of pieces up to `most_taken`.
  WinnerTarget(DepthStep<Depth>& work, const Layer& layer, int most_taken, std::size_t elements,
               Arena& arena);

  /// Finds the best that a capture leads to, in each row that has a mill. Calls with ascending sizes load
  /// most inputs once.
  void find_captures(int size);
  /// Finds the losses after a move that takes nothing, which may be one that closes a mill.
  void find_quiet_moves(int size);

  [[nodiscard]] const ByTaken<Depth>& losses() const { return losses_; }

 private:
  void load(int size);
  void take_one(int size, const DepthTable<Depth>* losses, DepthTable<Depth>& taken);
  void take_none(int size, DepthTable<Depth>& taken);

  DepthStep<Depth>& work_;
  Layer layer_;
  int most_taken_;
  int loaded_size_ = -1;
  ByTaken<Depth> losses_;
};

/// Finds the depth of the quickest loss that the winner can move to. In a step that sweeps, only placements
/// count.
template <class Depth>
class WinPass {
 public:
  static std::size_t bytes(const Index& index, const Step& step);

  WinPass(DepthStep<Depth>& work, Arena arena);

  /// Loads what the table of `size` needs. Ascending sizes load each input once.
  void prepare(int size);
  /// The depths of one row, which last until the thread's next row.
  Depth* row(std::uint32_t number);

 private:
  DepthStep<Depth>& work_;
  /// After a placement, and after a slide.
  std::array<std::optional<WinnerTarget<Depth>>, 2> targets_;
  std::array<Sizes, 2> target_sizes_{};

  int size_ = 0;
  const Columns* columns_ = nullptr;
  const Columns* shared_ = nullptr;
};

/// Finds the depth of the slowest win that the loser can move to, apart from the slides that a sweep follows.
template <class Depth>
class LossPass {
 public:
  static std::size_t bytes(const Index& index, const Step& step);

  LossPass(DepthStep<Depth>& work, Arena arena);

  void prepare(int size);
  /// The depths of one row, which last until the thread's next row. `placed` is that row of the wins which a
  /// quiet placement leads to, where those are not among the step's inputs.
  const Depth* row(std::uint32_t number, const Depth* placed = nullptr);

 private:
  void exempt(std::uint32_t number, Depth* depths);

  DepthStep<Depth>& work_;
  PerThread<ValueRules> value_rules_;
  /// After a placement, and after a slide.
  std::array<ByTaken<Depth>, 2> wins_;
  int size_ = 0;
  const Columns* columns_ = nullptr;
  const Columns* larger_ = nullptr;
};

extern template class WinnerTarget<std::uint8_t>;
extern template class WinnerTarget<std::uint16_t>;
extern template class WinPass<std::uint8_t>;
extern template class WinPass<std::uint16_t>;
extern template class LossPass<std::uint8_t>;
extern template class LossPass<std::uint16_t>;

}  // namespace morris
