#include "solver/retrograde/depths/depth_rules.hpp"

namespace morris {

template <class Depth>
std::size_t DepthRules<Depth>::longest_row(int variables, Sizes sizes) {
  return binomial(variables, std::min(sizes.greatest() + 1, variables / 2)) + slack;
}

template <class Depth>
DepthRules<Depth>::DepthRules(const StepShape& shape)
    : shape_(shape),
      kernels_(shape.context.kernels.depths<Depth>()),
      row_(shape.context.game, shape.context.index),
      reorderings_(shape.context.game.board),
      pages_(3 * Arena::footprint(sizeof(Depth) * longest_row(shape.variables, shape.sizes))) {
  Arena arena(pages_.bytes());
  for (Depth** buffer : {&result_, &captured_, &stream_})
    *buffer = arena.take<Depth>(longest_row(shape.variables, shape.sizes));
}

// Many links need no symmetry, and those are far cheaper: they run while the first of the others is fetched.
template <class Depth>
void DepthRules<Depth>::follow_sources(Keep keep, Depth* depths, const Columns& columns,
                                       const Columns& shared, const Columns& source) {
  const auto turned =
      std::ranges::partition(sources_, [](const Source& from) { return from.link->symmetry == 0; });
  if (!turned.empty())
    prefetch_row(reinterpret_cast<const Word*>(turned.front().row), source.count() * sizeof(Depth) / 8);
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Link& link = *sources_[i].link;
    Transfer<Depth> move{
        .source = sources_[i].row,
        .target_mask = link.to == no_point ? columns.all() : columns.lacking(row_.variable(link.to).least())};
    if (link.symmetry != 0) {
      Reordering order = reorderings_.of(row_, link, shared, source);
      order.next_source = sources_[std::min(i + 1, sources_.size() - 1)].row;
      kernels_.reorder(stream_, move.source, order);
      move.source = stream_;
    } else if (link.from != no_point) {
      move.source_mask = source.lacking(count(row_.free_after(link) & first_points(link.from)));
    }
    kernels_.transfer(keep, depths, move, stream_);
  }
}

template <class Depth>
void DepthRules<Depth>::follow_moves(Depth* depths, const Columns& columns, const Columns& shared,
                                     std::span<const Link> links, const DepthTable<Depth>& losses,
                                     const DepthTable<Depth>& taken) {
  sources_.clear();
  for (const Link& link : links) {
    const DepthTable<Depth>& table = link.takes ? taken : losses;
    if (table.columns != nullptr && table.any_won[link.row] != 0)
      sources_.push_back({&link, table.row(link.row)});
  }
  follow_sources(Keep::least, depths, columns, shared, *losses.columns);
}

/// The columns in which the piece on `variable` stands in a mill, or null if it never does.
template <class Depth>
const Word* DepthRules<Depth>::mark_in_mill(const Columns& columns, int variable) {
  mill_mask_.clear();
  for (const Column mill : row_.taking_mills()) {
    if (!mill.has(variable)) continue;
    mill_mask_.resize(columns.words());
    columns.mark(mill, {}, mill_mask_.data());
  }
  return mill_mask_.empty() ? nullptr : mill_mask_.data();
}

template <class Depth>
void DepthRules<Depth>::take(Depth* depths, int size, const Columns& columns, const Depth* losses,
                             const Columns& smaller) {
  if (losses == nullptr) {
    std::fill_n(captured_, smaller.count(), 0);
    losses = captured_;
  }
  std::fill_n(depths, columns.count(), not_won<Depth>);
  for (const int taken : Column::below(row_.variables())) {
    kernels_.transfer(Keep::least, depths,
                      {.source = losses,
                       .source_mask = smaller.lacking(taken),
                       .target_mask = columns.holding(taken),
                       .skip = mark_in_mill(columns, taken)},
                      stream_);
  }
  for (const Column column : row_.all_in_mills(size)) {
    if (column.count() != size) continue;
    Depth& depth = depths[column_number(column)];
    for (const int taken : column) depth = std::min(depth, losses[column_number(column ^ Column::of(taken))]);
  }
}

/// The depth after the loser's best capture. With nothing to take the move is not legal, and 0 ignores it.
template <class Depth>
const Depth* DepthRules<Depth>::best_capture(const Columns& columns, const DepthTable<Depth>& wins) {
  sources_.clear();
  for (const Link& link : row_.removals()) {
    if (wins.columns == nullptr || wins.any_won[link.row] == 0) {
      std::fill_n(captured_, columns.count(), not_won<Depth>);
      return captured_;
    }
    sources_.push_back({&link, wins.row(link.row)});
  }
  std::fill_n(captured_, columns.count(), 0);
  if (!sources_.empty()) follow_sources(Keep::greatest, captured_, columns, columns, *wins.columns);
  return captured_;
}

template <class Depth>
void DepthRules<Depth>::follow_placements(Depth* depths, int size, const Columns& columns, const Depth* wins,
                                          const Columns& larger, const DepthTable<Depth>& taken) {
  if (row_.is_over()) return;
  const bool may_take = !row_.taking_mills().empty() && size + 1 >= 3;
  const Depth* captures = may_take ? best_capture(larger, taken) : nullptr;
  for (const int to : Column::below(row_.variables())) {
    const Word* closes = may_take ? mark_in_mill(larger, to) : nullptr;
    kernels_.transfer(Keep::greatest, depths,
                      {.source = wins,
                       .source_mask = larger.holding(to),
                       .target_mask = columns.lacking(to),
                       .other = closes != nullptr ? captures : nullptr,
                       .use_other = closes},
                      stream_);
  }
}

template <class Depth>
void DepthRules<Depth>::follow_taking_slides(Depth* depths, int size, const Columns& columns,
                                             const DepthTable<Depth>& taken) {
  if (row_.taking_mills().empty() || size < 3) return;
  const Depth* captures = best_capture(columns, taken);
  for (const Term& slide : row_.loser_slides(true)) {
    target_mask_.assign(columns.words(), 0);
    source_mask_.assign(columns.words(), 0);
    columns.mark(slide.ones, slide.zeros, target_mask_.data());
    columns.mark(slide.ones ^ slide.flip, slide.zeros ^ slide.flip, source_mask_.data());
    kernels_.transfer(Keep::greatest, depths,
                      {.source = captures, .source_mask = source_mask_, .target_mask = target_mask_},
                      stream_);
  }
  shape_.flights.for_each_taking(row_.mills(), Sizes::of(size), [&](Column before, Column after) {
    Depth& depth = depths[column_number(before)];
    depth = std::max(depth, captures[column_number(after)]);
  });
}

template <class Depth>
void DepthRules<Depth>::follow_slides(Depth* depths, int size, const Columns& columns, const Depth* wins,
                                      const DepthTable<Depth>& taken) {
  const Definition& game = shape_.context.game;
  const bool may_take = !row_.taking_mills().empty() && size >= 3;
  const bool flies = game.rules.flies(size, shape_.layer.loser_hand);
  const Depth* captures = may_take ? best_capture(columns, taken) : nullptr;
  for (const Point to : Points(row_.free())) {
    const Word* closes = may_take ? mark_in_mill(columns, row_.variable(to).least()) : nullptr;
    for (const Point from : Points(row_.free() & (flies ? ~bit(to) : game.board.neighbours(to)))) {
      target_mask_.assign(columns.words(), 0);
      source_mask_.assign(columns.words(), 0);
      columns.mark(row_.variable(from), row_.variable(to), target_mask_.data());
      columns.mark(row_.variable(to), row_.variable(from), source_mask_.data());
      kernels_.transfer(Keep::greatest, depths,
                        {.source = wins,
                         .source_mask = source_mask_,
                         .target_mask = target_mask_,
                         .other = closes != nullptr ? captures : nullptr,
                         .use_other = closes},
                        stream_);
    }
  }
}

template class DepthRules<std::uint8_t>;
template class DepthRules<std::uint16_t>;

}  // namespace morris
