// Puts positions in the order of a table's rows, so that those in one block share its decoding.
#pragma once

#include "db/arrays/rows.hpp"
#include "solver/index/table.hpp"

namespace morris {

/// Sorts `rows`, which must be ascending, for the tables of `kind`. Throws RowError for the first row that
/// `position_at` refuses; its number counts within `rows`. Returns an estimate of the bytes that their blocks
/// decode to.
std::uint64_t sort_for_tables(std::vector<RowNumber>& rows, const PositionAt& position_at, const Index& index,
                              TableKind kind);

}  // namespace morris
