// The rules as operators on rows of depths.
#pragma once

#include "solver/retrograde/depths/depth_table.hpp"
#include "solver/retrograde/rows/reorderings.hpp"
#include "solver/retrograde/values/value_rules.hpp"

namespace morris {

/// One thread's tools for one row at a time.
template <class Depth>
class DepthRules {
 public:
  /// The columns in the longest row that a step handles.
  static std::size_t longest_row(int variables, Sizes sizes);

  explicit DepthRules(const StepShape& shape);

  Row& row() { return row_; }
  /// Room for a result.
  [[nodiscard]] Depth* result() const { return result_; }

  /// The winner's moves: lowers `depths` to those of the losses that the links lead to. Links that take read
  /// `taken`.
  /// `shared` has a variable fewer than `columns`: the point moved to.
  void follow_moves(Depth* depths, const Columns& columns, const Columns& shared, std::span<const Link> links,
                    const DepthTable<Depth>& losses, const DepthTable<Depth>& taken);

  /// The winner's captures: each column gets the least of `losses`, which has a piece fewer, over what may be
  /// taken. Null `losses` are over at once.
  void take(Depth* depths, int size, const Columns& columns, const Depth* losses, const Columns& smaller);

  /// The loser's placements: raises `depths` to those of `wins`, or after a capture of `taken`, which have a
  /// piece more.
  void follow_placements(Depth* depths, int size, const Columns& columns, const Depth* wins,
                         const Columns& larger, const DepthTable<Depth>& taken);

  /// The loser's slides and flights that close a mill.
  void follow_taking_slides(Depth* depths, int size, const Columns& columns, const DepthTable<Depth>& taken);

  /// All the loser's slides and flights, where the quiet ones lead to the finished `wins`.
  void follow_slides(Depth* depths, int size, const Columns& columns, const Depth* wins,
                     const DepthTable<Depth>& taken);

 private:
  struct Source {
    const Link* link = nullptr;
    const Depth* row = nullptr;
  };

  void follow_sources(Keep keep, Depth* depths, const Columns& columns, const Columns& shared,
                      const Columns& source);
  const Depth* best_capture(const Columns& columns, const DepthTable<Depth>& wins);
  const Word* mark_in_mill(const Columns& columns, int variable);

  const StepShape& shape_;
  const DepthKernels<Depth>& kernels_;
  Row row_;
  Reorderings reorderings_;
  Pages pages_;
  Depth* result_;
  Depth* captured_;
  Depth* stream_;
  std::vector<Word> mill_mask_;
  std::vector<Word> source_mask_;
  std::vector<Word> target_mask_;
  std::vector<Source> sources_;
};

extern template class DepthRules<std::uint8_t>;
extern template class DepthRules<std::uint16_t>;

}  // namespace morris
