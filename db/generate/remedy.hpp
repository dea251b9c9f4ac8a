// The remedy for what `verify` finds. morris/solve.hpp declares the others.
#pragma once

#include "db/format/folder.hpp"

namespace morris {

/// Where a table and its moves disagree, any of these may be the wrong one.
std::vector<FileId> with_children(const Definition& game, const FileId& file);

/// The repair that rebuilds the `faulty` files, and any others that are damaged or lost.
std::optional<Remedy> repair_for(const Folder& folder, const std::vector<FileId>& faulty,
                                 std::optional<int> up_to);

}  // namespace morris
