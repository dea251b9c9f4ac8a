// Counts per subspace. morris/stats.hpp declares the rest.
#pragma once

#include "db/format/folder.hpp"
#include "morris/stats.hpp"

namespace morris {

/// Told once of a list or a sample that has such positions.
inline constexpr const char* missing_plies_note =
    "Some wins and losses come without their plies, since their depths are not stored. A solve with all "
    "depths adds them.";

/// The positions of a subspace up to symmetry, without those that no game can hold.
std::uint64_t count_positions(const Folder& folder, const Subspace& subspace);

}  // namespace morris
