// Which files a database is to hold.
#pragma once

#include <vector>

#include "db/format/folder.hpp"

namespace morris {

/// The subspaces that a solve covers, ascending. Throws InputError for options that do not go together.
std::vector<Subspace> scope_of(const Game& game, const SolveOptions& options);

/// Any position of the subspace, since a solve looks at nothing else. Empty if all are impossible.
std::optional<Position> position_in(const Game& game, const Subspace& subspace);

std::vector<FileId> files_of(const Definition& game, const std::vector<Subspace>& subspaces, Extras extras);

/// Whether a packed database leaves the table out. No such table takes more than three plies of search to
/// derive.
bool packing_leaves_out(const Rules& rules, const TableId& table);

/// The plainest options that cover these subspaces, all that they lead to, and no other.
SolveOptions options_covering(const Game& game, const std::vector<Subspace>& subspaces);

}  // namespace morris
