#include "solver/retrograde/depth_rules.hpp"

namespace morris {

template <class Depth>
std::size_t DepthRules<Depth>::longest_row(int variables, Bitboard sizes) {
  return binomial(variables, std::min(largest(sizes) + 1, variables / 2)) + 64;
}

template <class Depth>
DepthRules<Depth>::DepthRules(const StepShape& shape, const HighSets& highs)
    : shape_(shape),
      kernels_(shape.shop.kernels.depths<Depth>()),
      row_(shape.shop.game, shape.shop.index),
      run_links_(shape.shop.game.board, highs),
      pages_(3 * Arena::footprint(sizeof(Depth) * longest_row(shape.variables, shape.sizes))) {
  Arena arena(pages_.bytes());
  for (Depth** buffer : {&result_, &captured_, &stream_})
    *buffer = arena.take<Depth>(longest_row(shape.variables, shape.sizes));
}

template <class Depth>
void DepthRules<Depth>::follow(Keep keep, Depth* depths, int size, const Columns& columns, const Link& link,
                               const DepthTable<Depth>& table, const Depth* next) {
  RunLink runs = run_links_.describe(row_, link, size, columns, *table.columns);
  runs.next_source = next != nullptr ? next : depths;
  if (next == nullptr) runs.fetch_step = 0;
  kernels_.link(keep, depths, table.row(link.row), runs);
}

template <class Depth>
void DepthRules<Depth>::follow_moves(Depth* depths, int size, const Columns& columns,
                                     std::span<const Link> links, const DepthTable<Depth>& losses,
                                     const DepthTable<Depth>& taken) {
  useful_.clear();
  for (const Link& link : links) {
    const DepthTable<Depth>& table = link.takes ? taken : losses;
    if (table.columns != nullptr && table.any_won[link.row] != 0) useful_.emplace_back(&link, &table);
  }
  for (std::size_t i = 0; i < useful_.size(); ++i) {
    const Depth* next =
        i + 1 < useful_.size() ? useful_[i + 1].second->row(useful_[i + 1].first->row) : nullptr;
    follow(Keep::least, depths, size, columns, *useful_[i].first, *useful_[i].second, next);
  }
}

/// The columns in which the piece on `variable` stands in a mill, or null if it never does.
template <class Depth>
const Word* DepthRules<Depth>::mark_in_mill(const Columns& columns, Point variable) {
  source_mask_.clear();
  for (const Bitboard mill : row_.taking_mills()) {
    if (!contains(mill, bit(variable))) continue;
    source_mask_.resize(columns.words());
    columns.mark(mill, 0, source_mask_.data());
  }
  return source_mask_.empty() ? nullptr : source_mask_.data();
}

template <class Depth>
void DepthRules<Depth>::take(Depth* depths, int size, const Columns& columns, const Depth* losses,
                             const Columns& smaller) {
  if (losses == nullptr) {
    std::fill_n(captured_, smaller.count(), 0);
    losses = captured_;
  }
  std::fill_n(depths, columns.count(), not_won<Depth>);
  for (const Point taken : Points(first_points(row_.variables()))) {
    kernels_.transfer(Keep::least, depths,
                      {.source = losses,
                       .source_mask = smaller.lacking(taken),
                       .target_mask = columns.holding(taken),
                       .skip = mark_in_mill(columns, taken)},
                      stream_);
  }
  for (const Bitboard column : row_.all_in_mills(size)) {
    if (count(column) != size) continue;
    Depth& depth = depths[subset_rank(column)];
    for (const Point taken : Points(column))
      depth = std::min(depth, losses[subset_rank(column ^ bit(taken))]);
  }
}

/// The depth after the loser's best capture. With nothing to take the move is not legal, and 0 ignores it.
template <class Depth>
const Depth* DepthRules<Depth>::best_capture(int size, const Columns& columns,
                                             const DepthTable<Depth>& wins) {
  const std::span<const Link> links = row_.removals();
  const bool escapes = std::ranges::any_of(
      links, [&](const Link& link) { return wins.columns == nullptr || wins.any_won[link.row] == 0; });
  std::fill_n(captured_, columns.count(), escapes ? not_won<Depth> : 0);
  for (std::size_t i = 0; i < links.size() && !escapes; ++i) {
    follow(Keep::greatest, captured_, size, columns, links[i], wins,
           i + 1 < links.size() ? wins.row(links[i + 1].row) : nullptr);
  }
  return captured_;
}

template <class Depth>
void DepthRules<Depth>::follow_placements(Depth* depths, int size, const Columns& columns, const Depth* wins,
                                          const Columns& larger, const DepthTable<Depth>& taken) {
  if (row_.is_over()) return;
  const bool may_take = !row_.taking_mills().empty() && size + 1 >= 3;
  const Depth* captures = may_take ? best_capture(size + 1, larger, taken) : nullptr;
  for (const Point to : Points(first_points(row_.variables()))) {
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
  const Depth* captures = best_capture(size, columns, taken);
  for (const Term& slide : row_.loser_slides(true)) {
    target_mask_.assign(columns.words(), 0);
    source_mask_.assign(columns.words(), 0);
    columns.mark(slide.ones, slide.zeros, target_mask_.data());
    columns.mark(slide.ones ^ slide.flip, slide.zeros ^ slide.flip, source_mask_.data());
    kernels_.transfer(Keep::greatest, depths,
                      {.source = captures, .source_mask = source_mask_, .target_mask = target_mask_},
                      stream_);
  }
  shape_.flights.for_each_taking(row_.mills(), bit(size), [&](Bitboard before, Bitboard after) {
    Depth& depth = depths[subset_rank(before)];
    depth = std::max(depth, captures[subset_rank(after)]);
  });
}

template class DepthRules<std::uint8_t>;
template class DepthRules<std::uint16_t>;

}  // namespace morris
