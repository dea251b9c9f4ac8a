// Makes the guides that let a database without depths convert its wins.
#pragma once

#include "db/format/inventory.hpp"

namespace morris {

/// Writes the guides of these subspaces, whose losses must be in `source`. The distances come from a solve
/// under the longest move limit, in a folder inside `target` that lasts until they are all written.
void make_guides(const Folder& target, const Inventory& source, const std::vector<Subspace>& subspaces,
                 const Job& job);

}  // namespace morris
