// Depths that follow from finished tables alone, one table at a time.
#pragma once

#include "solver/retrograde/depths/depth_rules.hpp"

namespace morris {

/// What the passes of a step share.
template <class Depth>
struct DepthStep {
  DepthStep(SolveContext& solve_context, const Step& planned)
      : context(solve_context), step(planned), shape(context, step), rules(shape) {}

  SolveContext& context;
  const Step& step;
  StepShape shape;
  PerThread<DepthRules<Depth>> rules;

  // Ranks are found by the same passes, as bytes that are ordered like depths.
  void (*load)(SolveContext&, const TableId&, DepthTable<Depth>&) = load_depths<Depth>;
  /// What a loss pass gives a game that the rules end as a draw.
  Depth drawn = not_won<Depth>;
};

/// Gives each row of `taken` that has a mill the best of `losses` that a capture from `size` pieces leads to.
/// Null `losses` are over at once.
template <class Depth>
void find_best_captures(DepthStep<Depth>& work, int pieces, int size, const DepthTable<Depth>* losses,
                        DepthTable<Depth>& taken);

/// The depth of the quickest loss that the winner can move to. In a sweep, only by placing.
template <class Depth>
class WinPass {
 public:
  static std::size_t bytes(const Index& index, const Step& step);

  WinPass(DepthStep<Depth>& work, Arena arena);

  /// Loads what the table of `size` needs. Ascending sizes load each input once.
  void prepare(int size);
  /// The result lasts until the thread's next row.
  const Depth* row(std::uint32_t number);

 private:
  struct Target {
    Layer layer;
    Sizes sizes{};
    int loaded_size = -1;
    DepthTable<Depth> losses;
    /// The same after the best capture, for the rows that have a mill.
    DepthTable<Depth> taken;
  };

  void load(Target& target, int size);
  void find_captures(Target& target);

  DepthStep<Depth>& work_;
  Target placed_;
  Target slid_;
  int size_ = 0;
  const Columns* columns_ = nullptr;
  const Columns* shared_ = nullptr;
};

/// The depth of the slowest win that the loser can move to, apart from those of a sweep.
template <class Depth>
class LossPass {
 public:
  static std::size_t bytes(const Index& index, const Step& step);

  LossPass(DepthStep<Depth>& work, Arena arena);

  void prepare(int size);
  /// The result lasts until the thread's next row.
  const Depth* row(std::uint32_t number);

 private:
  void exempt(std::uint32_t number, Depth* depths);

  DepthStep<Depth>& work_;
  PerThread<ValueRules> value_rules_;
  /// After a placement, one that takes, a slide, and one that takes.
  std::array<DepthTable<Depth>, 4> wins_;
  int size_ = 0;
  const Columns* columns_ = nullptr;
};

extern template class WinPass<std::uint8_t>;
extern template class WinPass<std::uint16_t>;
extern template class LossPass<std::uint8_t>;
extern template class LossPass<std::uint16_t>;

}  // namespace morris
