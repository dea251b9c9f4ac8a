// A subspace with empty hands in memory, as cells of a byte without depths: a draw's cell is its `rank_byte`.
#pragma once

#include "solver/retrograde/depths/depth_table.hpp"

namespace morris {

using RankTable = DepthTable<std::uint8_t>;

inline constexpr std::uint8_t won_byte = 0;
inline constexpr std::uint8_t lost_byte = not_won<std::uint8_t>;

/// Fills `target` with the positions of `source`, but with the other side in the rows. `target` has rows of
/// `pieces` and columns of `size`. The arena needs `transpose_bytes` for the source's shape.
void transpose(SolveContext& context, const RankTable& source, int pieces, int size, RankTable& target,
               Arena arena);
std::size_t transpose_bytes(const TableShape& source);

}  // namespace morris
