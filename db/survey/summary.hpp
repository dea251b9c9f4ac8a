// Counts per subspace. morris/stats.hpp declares the rest.
#pragma once

#include "db/format/folder.hpp"
#include "morris/stats.hpp"

namespace morris {

/// The positions of a subspace up to symmetry, without those that no game can hold.
std::uint64_t count_positions(const Folder& folder, const Subspace& subspace);

}  // namespace morris
