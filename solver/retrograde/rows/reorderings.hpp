// Works out how the symmetry of a link reorders a row of depths.
#pragma once

#include <unordered_map>

#include "solver/retrograde/rows/columns.hpp"
#include "solver/retrograde/rows/row.hpp"

namespace morris {

/// Fills `table[set]` with the union of the `members` that the set picks, shifted down by `shift`.
void fill_unions(Column* table, std::span<const Column> members, int shift);

/// For one thread. Each reordering lasts until the next is asked for.
class Reorderings {
 public:
  explicit Reorderings(const Board& board) : low_points_(first_points(board.low_points())) {}

  /// Lists the columns of the link's source in the order of the target's. `shared` lays out the columns that
  /// both rows have, over the points that are free in both.
  Reordering of(const Row& row, const Link& link, const Columns& shared, const Columns& source);

 private:
  /// All that the runs of a link depend on. Neighbouring rows differ only in their low points, and so share
  /// them.
  struct RunsKey {
    const Columns* shared = nullptr;
    const Columns* source = nullptr;
    int shared_low = 0;
    int source_low = 0;
    int symmetry = 0;
    Bitboard high_after = 0;

    bool operator==(const RunsKey&) const = default;
  };

  struct Runs {
    RunsKey key;
    std::vector<Run> runs;
  };

  const std::uint8_t* places_for(std::span<const Column> low_variables, int source_low);
  std::span<const Run> runs_for(const RunsKey& key, std::span<const Column> high_variables);

  Bitboard low_points_;
  /// The shuffles for each renaming of the low variables. Few distinct renamings occur.
  std::unordered_map<std::uint64_t, std::vector<std::uint8_t>> places_;
  /// Lists of runs, of which the first `runs_known_` are valid for rows whose free high points are
  /// `high_free_`.
  std::vector<Runs> runs_;
  std::size_t runs_known_ = 0;
  Bitboard high_free_ = 0;
  std::vector<Column> lower_ = std::vector<Column>(bit(max_points / 2));
  std::vector<Column> upper_ = lower_;
};

}  // namespace morris
