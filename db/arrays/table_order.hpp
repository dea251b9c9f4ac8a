// Puts positions in the order of a table's rows, so that those in one block share its decoding.
#pragma once

#include "db/arrays/rows.hpp"
#include "solver/index/table.hpp"

namespace morris {

/// Sorts `rows`, which number some of the `sides`, for the tables of `kind`.
void sort_for_tables(std::vector<RowNumber>& rows, std::span<const Sides> sides, const Index& index,
                     TableKind kind);

}  // namespace morris
