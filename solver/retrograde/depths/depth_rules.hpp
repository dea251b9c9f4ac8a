// The rules as operators on rows of depths.
#pragma once

#include "solver/retrograde/depths/depth_table.hpp"
#include "solver/retrograde/rows/reorderings.hpp"
#include "solver/retrograde/rows/routes.hpp"
#include "solver/retrograde/values/value_rules.hpp"

namespace morris {

/// The tables that one kind of move leads to, by the number of pieces that it takes.
template <class Depth>
using ByTaken = std::array<DepthTable<Depth>, 3>;

/// The columns in the longest row of depths that a step handles.
inline std::size_t longest_row(int variables, Sizes sizes) {
  return binomial(variables, std::min(sizes.greatest() + 1, variables / 2)) + slack;
}

/// Applies the rules to one row of depths at a time. For one thread.
template <class Depth>
class DepthRules {
 public:
  DepthRules(const StepShape& shape, Routes& routes);

  Row& row() { return row_; }
  /// A buffer for one row's result.
  [[nodiscard]] Depth* result() const { return result_; }

  /// The winner's moves: lowers `depths` to those of the losses that the links lead to, after their best
  /// captures. `shared` has a variable fewer than `columns`: the point moved to.
  void follow_moves(Depth* depths, const Columns& columns, const Columns& shared, std::span<const Link> links,
                    const ByTaken<Depth>& losses);

  /// The winner's captures: each column gets the least of `losses`, which has a piece fewer, over what may be
  /// taken. `losses` is null where the capture ends the game.
  void take(Depth* depths, const Columns& columns, const Depth* losses, const Columns& smaller);
  /// The winner's captures, as `take` makes them, where the losses after them are a list.
  void take_few(Depth* depths, const Columns& columns, std::span<const WonColumn<Depth>> losses);

  /// Gives `drawn` to the columns of `size` in which the rules end the game as a draw, with the winner to
  /// move.
  void mark_finished_draws(Depth* depths, int size, int hand, Depth drawn);

  /// The loser's moves from this row: raises `depths` to those of `quiet`, unless that is null, and of `wins`
  /// where they take. They are placements if `after` has a piece more.
  void follow_loser(Depth* depths, const Columns& columns, const Columns& after, const Depth* quiet,
                    const ByTaken<Depth>& wins);

 private:
  struct Source {
    const Link* link = nullptr;
    const Depth* row = nullptr;
  };

  void follow_sources(Extreme keep, Depth* depths, const Columns& columns, const Columns& shared,
                      const Columns& source);
  void follow_few(Depth* depths, const Link& link, std::span<const WonColumn<Depth>> losses);
  void best_capture(const Columns& columns, const ByTaken<Depth>& wins, int takes);
  void copy_in_mills(const Columns& columns, int variable, std::span<const Column> mills, int closed,
                     const Depth* from, Depth* to);

  const StepShape& shape_;
  const DepthKernels<Depth>& kernels_;
  Routes& routes_;
  Row row_;
  Reorderings reorderings_;
  RowPrefetcher ahead_;
  Pages pages_;
  Depth* result_;
  /// The depths after the loser's best capture of one piece, and of two.
  std::array<Depth*, 2> captured_{};
  Depth* stream_;
  /// A row of zeros, which is never written.
  Depth* zeros_;
  std::vector<Source> sources_;
  std::vector<const Link*> listed_;
  /// Maps each third of a source's variables to this row's variables.
  std::array<std::array<Column, bit(max_points / 3)>, 3> images_{};
};

}  // namespace morris
