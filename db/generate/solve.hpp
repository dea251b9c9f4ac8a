// Carries out a schedule.
#pragma once

#include "db/generate/folder_store.hpp"

namespace morris {

struct SolveOptions {
  const Kernels* kernels = &choose_kernels();
  /// By default, the published hashes.
  ExpectedHashes expected;
  /// Told the step in hand and the share of the whole solve that is done.
  std::function<void(const Step&, double)> on_progress = [](const Step&, double) {};
  /// Told that a step made a wrong table, and will be tried once more.
  std::function<void(const WrongTable&)> on_retry = [](const WrongTable&) {};
};

/// The caller holds the folder's lock. Whatever stops it, the tables that are finished stay good.
void run_schedule(const Folder& folder, const Inventory& inventory, const Schedule& schedule,
                  const SolveOptions& options);

/// Locks the folder, checks the files that it has, and makes the wanted ones that it lacks.
void solve(const Folder& folder, const std::vector<FileId>& wanted, bool packed = false,
           const SolveOptions& options = {});

}  // namespace morris
