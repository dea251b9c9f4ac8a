// What a solve will do to a folder, and what that will cost.
#pragma once

#include "db/generate/inventory.hpp"
#include "solver/kernels/kernels.hpp"
#include "solver/retrograde/plan.hpp"

namespace morris {

struct Schedule {
  std::vector<Step> steps;
  /// How each file that the steps make is to be written. One that is not here is already in the folder.
  std::map<FileId, Storage> writes;
  /// The temporary files to leave out before each step, and last those to leave out at the end.
  std::vector<std::vector<FileId>> drops;

  [[nodiscard]] bool is_empty() const { return steps.empty() && drops.front().empty(); }
};

/// Makes the `wanted` files that the folder lacks. With `packed`, those that can be derived are left out.
Schedule make_schedule(const Definition& game, const Inventory& inventory, const std::vector<FileId>& wanted,
                       bool packed);

// The estimates are fitted to Nine Men's Morris on the machine of docs/performance.md.

/// On one thread.
double estimate_seconds(const Index& index, const Step& step, const Kernels& kernels);
double estimate_seconds(const Index& index, const Schedule& schedule, const Kernels& kernels, int threads);

struct DiskEstimate {
  std::uint64_t peak = 0;
  std::uint64_t final = 0;
};

/// The bytes that the folder grows by.
DiskEstimate estimate_disk(const Index& index, const Schedule& schedule);

}  // namespace morris
