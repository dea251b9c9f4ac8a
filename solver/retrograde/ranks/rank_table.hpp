// A subspace in memory with a byte for each position: how good it is for the side that has the rows.
//
// The bytes are ordered as depths are, so the kernels on depths serve them. The winner's win is the least,
// then come the ranks from the highest down, and the winner's loss is the greatest.
#pragma once

#include "solver/retrograde/depths/depth_table.hpp"
#include "solver/retrograde/rows/row.hpp"

namespace morris {

using RankTable = DepthTable<std::uint8_t>;

inline constexpr std::uint8_t won_byte = 0;
inline constexpr std::uint8_t lost_byte = not_won<std::uint8_t>;

/// Reads the values of a table of wins or losses, and the draws that are aligned with it.
void load_ranks(SolveContext& context, const TableId& aligned, RankTable& table);

/// Gives `byte` to the entries that the stored table marks.
void overlay_marks(SolveContext& context, const TableId& marked, std::uint8_t byte, RankTable& table);

/// Ranks the columns of `size` in which the rules end the game as a draw, in a row where the winner is to
/// move.
void rank_finished_draws(const Rules& rules, Row& row, int hand, int size, std::uint8_t* bytes);

/// Fills `target` with the positions of `source`, but with the other side in the rows. `target` has rows of
/// `pieces` and columns of `size`.
void transpose(SolveContext& context, const RankTable& source, int pieces, int size, RankTable& target);

}  // namespace morris
