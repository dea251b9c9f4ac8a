// Solves tables by bit-parallel retrograde analysis. docs/design.md explains the method.
#pragma once

#include <memory>

#include "solver/kernels/kernels.hpp"
#include "solver/retrograde/memory_need.hpp"
#include "solver/retrograde/store.hpp"

namespace morris {

/// A solver uses the threads of `parallel_for`.
class Solver {
 public:
  /// Takes the memory for all of `steps`. A step may need more than was foreseen, as when its depths outgrow
  /// a byte, and then throws SystemError rather than pass the limit.
  Solver(const Definition& game, const Index& index, const Kernels& kernels, TableStore& store,
         std::span<const Step> steps, const MemoryLimit& limit);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// Makes the step's tables, and tells `report` the share of it that is done. `later` are the steps to come,
  /// whose inputs are worth keeping in memory.
  void run(
      const Step& step, std::span<const Step> later = {},
      const std::function<void(double)>& report = [](double) {});

  /// Makes depths of 16 bits even where 8 would do.
  void widen_depths() { wide_ = true; }

  /// Makes the next step read all its inputs from the store.
  void forget();

 private:
  struct State;
  std::unique_ptr<State> state_;
  bool wide_ = false;
};

}  // namespace morris
