// Makes the guides that let a database without depths convert its wins.
#pragma once

#include "db/format/inventory.hpp"

namespace morris {

/// The subspaces whose guides are damaged, and those that a guide leads to but that have neither a guide nor
/// depths. Ascending.
std::vector<Subspace> guides_to_mend(const Definition& game, const Inventory& inventory);

/// What `make_guides` would take.
SolveCost cost_of_guides(const Folder& target, const std::vector<Subspace>& subspaces,
                         std::optional<std::uint64_t> memory);

/// Writes the guides of these subspaces, whose losses must be in `target`. The distances come from a solve
/// under the longest move limit, in a folder inside `target` that lasts until they are all written.
void make_guides(const Folder& target, const std::vector<Subspace>& subspaces,
                 std::optional<std::uint64_t> memory, const Job& job);

}  // namespace morris
