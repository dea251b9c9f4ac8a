// The remedy for what `verify` finds. morris/solve.hpp declares the remedies for other errors.
#pragma once

#include "db/format/archive.hpp"

namespace morris {

/// The file and those that it is derived from. Where a table and its moves disagree, any of them may be the
/// wrong one.
std::vector<FileId> with_children(const Definition& game, const FileId& file);

/// The repair that rebuilds the `faulty` files, and any others that are damaged or lost.
std::optional<Remedy> repair_for(const Archive& archive, const std::vector<FileId>& faulty,
                                 std::optional<int> up_to);

}  // namespace morris
