// Solves tables by bit-parallel retrograde analysis. docs/design.md explains the method.
#pragma once

#include <memory>

#include "solver/kernels/kernels.hpp"
#include "solver/retrograde/plan.hpp"
#include "solver/retrograde/store.hpp"

namespace morris {

struct MemoryNeed {
  /// For tables: one block that every step shares.
  std::size_t tables = 0;
  /// For lists and each thread's rows, roughly.
  std::size_t other = 0;

  [[nodiscard]] std::size_t total() const { return tables + other; }
};

MemoryNeed memory_needed(const Definition& game, const Index& index, std::span<const Step> steps,
                         int threads);

/// Uses the threads of `parallel_for`.
class Solver {
 public:
  /// `table_bytes` comes from `memory_needed`. A step whose depths outgrow a byte takes up to twice that.
  Solver(const Definition& game, const Index& index, const Kernels& kernels, TableStore& store,
         std::size_t table_bytes);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// Makes the step's tables, and tells `report` the share of it that is done. `later` are the steps to come,
  /// whose inputs are worth keeping in memory.
  void run(
      const Step& step, std::span<const Step> later = {},
      const std::function<void(double)>& report = [](double) {});

  /// Makes the next step read all its inputs from the store.
  void forget();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace morris
