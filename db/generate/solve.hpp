// The two halves of `solve`: deciding what to do, and doing it.
#pragma once

#include "db/generate/folder_store.hpp"
#include "solver/kernels/kernels.hpp"

namespace morris {

/// The schedule that the options ask of a folder with this inventory. The files that they ask to rebuild
/// become damaged in the inventory.
Schedule plan_solve(const Folder& folder, Inventory& inventory, const SolveOptions& options);

/// The estimate of the schedule's steps and of its guides together.
SolveCost cost_of(const Folder& folder, const Schedule& schedule, const Kernels& kernels,
                  std::optional<std::uint64_t> memory);

/// What tests and benchmarks may change in a solve.
struct SolveHooks {
  const Kernels* kernels = &choose_kernels();
  /// The hashes that new tables must have. By default, the reference hashes.
  ExpectedHashes expected;
  /// Told of each step before it starts.
  std::function<void(const Step&)> on_step = [](const Step&) {};
  bool wide_depths = false;
};

SolveCost solve(const Folder& folder, const SolveOptions& options = {}, const Job& job = {},
                const SolveHooks& hooks = {});

}  // namespace morris
