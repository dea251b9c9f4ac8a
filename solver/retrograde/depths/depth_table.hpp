// A table in memory with a cell for each entry.
//
// A cell says how good a position is for the winner, and is better the less it is: the depths of its wins
// come first, then the ranks of the draws from the highest down, and last `not_won`. So a move is a minimum
// or a maximum of cells, and one pass finds depths, ranks or both.
#pragma once

#include <algorithm>

#include "solver/retrograde/arena.hpp"
#include "solver/retrograde/context.hpp"

namespace morris {

/// What the cells of a step hold.
template <class Depth>
struct CellRange {
  CellRange(SolveContext& context, const Step& step) : has_depths(step.makes_depths()) {
    if (step.metric != Metric::rank) return;
    const int top = context.store.endgames().top();
    if (has_depths) shift = static_cast<Depth>(not_won<Depth> - 1 - rank_byte(-top));
    first_rank = of_rank(top);
  }

  [[nodiscard]] bool has_ranks() const { return first_rank != not_won<Depth>; }
  [[nodiscard]] Depth of_rank(int rank) const { return static_cast<Depth>(rank_byte(rank) + shift); }
  /// The cell of a game that the rules end as a draw.
  [[nodiscard]] Depth drawn() const { return has_ranks() ? of_rank(0) : not_won<Depth>; }

  /// Without depths, a win is read as 0.
  bool has_depths;
  /// What is added to a `rank_byte`, to leave the depths as much room as there is.
  Depth shift = 0;
  /// The least cell that is not a win.
  Depth first_rank = not_won<Depth>;
};

template <class Depth>
struct WonColumn {
  Column column;
  Depth depth;
};

/// Its rows are padded to whole words of columns. A column counts as won here unless its cell is `not_won`.
template <class Depth>
struct DepthTable {
  Depth* depths = nullptr;
  /// Null while no table is loaded.
  const Columns* columns = nullptr;
  /// Whether each row has a won column. Where the loser has the more pieces, most have none.
  std::vector<std::uint8_t> any_won;
  /// Whether a row with few won columns is loaded as a list, which then takes the place of its depths.
  bool lists_few = false;
  /// The length of each row's list, and 0 for any other row.
  std::vector<std::uint32_t> listed;

  [[nodiscard]] std::span<WonColumn<Depth>> list(std::size_t number) const {
    return {reinterpret_cast<WonColumn<Depth>*>(row(number)), lists_few ? listed[number] : 0};
  }
  [[nodiscard]] Depth* row(std::size_t number) const { return depths + number * 64 * columns->words(); }
};

/// The elements of a buffer that can hold any one of a layer's tables of `sizes`.
inline std::size_t largest_table(const Index& index, const Layer& layer, Sizes sizes) {
  std::size_t elements = 0;
  for (const int size : sizes) {
    const TableShape shape = shape_of(index, layer.table(size));
    elements = std::max(elements, std::size_t{64} * shape.row_words() * shape.rows);
  }
  return elements;
}

}  // namespace morris
