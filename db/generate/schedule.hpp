// What a solve will do to a folder.
#pragma once

#include "db/format/folder.hpp"
#include "db/format/inventory.hpp"
#include "solver/retrograde/plan/plan.hpp"

namespace morris {

struct Schedule {
  std::vector<Step> steps;
  /// How each file that the steps make is to be written. One that is not here is already in the folder.
  std::map<FileId, Storage> writes;
  /// The temporary files to leave out before each step, and last those to leave out at the end.
  std::vector<std::vector<FileId>> drops;
  /// The subspaces whose guides are to be made again, once the steps are done.
  std::vector<Subspace> guides;

  [[nodiscard]] bool writes_tables() const { return !steps.empty() || !guides.empty(); }
  [[nodiscard]] bool is_empty() const { return !writes_tables() && drops.front().empty(); }
};

/// Makes the `wanted` files that the folder lacks. With `packed`, those that can be derived are left out.
/// Throws NewerTable rather than plan to replace one.
Schedule make_schedule(const Definition& game, const Inventory& inventory, const std::vector<FileId>& wanted,
                       bool packed);

}  // namespace morris
