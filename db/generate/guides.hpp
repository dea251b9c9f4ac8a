// Makes the guides that let a database without depths convert its wins.
#pragma once

#include "db/format/folder.hpp"
#include "db/format/inventory.hpp"

namespace morris {

/// The guides that a pack for play needs to remain one, ascending: those that are damaged or half lost, and
/// one for each subspace that the `roots` lead to and that has neither a guide nor depths. None for any other
/// folder.
std::vector<Subspace> guides_to_make(const Definition& game, const Inventory& inventory,
                                     const std::vector<Subspace>& roots);

/// What `make_guides` would take.
SolveCost cost_of_guides(const Folder& target, const std::vector<Subspace>& subspaces,
                         std::optional<std::uint64_t> memory);

/// Writes the guides of these subspaces, whose losses must be in `target`. The distances come from a solve
/// under the longest move limit, in a folder inside `target` that lasts until they are all written.
void make_guides(const Folder& target, const std::vector<Subspace>& subspaces,
                 std::optional<std::uint64_t> memory, const Job& job);

}  // namespace morris
