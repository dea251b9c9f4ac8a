#include "solver/retrograde/depths/depth_rules.hpp"

namespace morris {
namespace {

/// Calls `visit(group)` for groups of the variables that stand in the same of `mills`.
template <class Visit>
void for_each_mill_group(int variables, std::span<const Column> mills, Visit&& visit) {
  Column in_one{};
  Column in_more{};
  for (const Column mill : mills) {
    in_more |= in_one & mill;
    in_one |= mill;
  }
  const auto visit_any = [&](Column group) {
    if (!group.empty()) visit(group);
  };
  visit_any(Column::below(variables) & ~in_one);
  for (const Column mill : mills) visit_any(mill & ~in_more);
  for (const int variable : in_more) visit(Column::of(variable));
}

}  // namespace

template <class Depth>
std::size_t DepthRules<Depth>::longest_row(int variables, Sizes sizes) {
  return binomial(variables, std::min(sizes.greatest() + 1, variables / 2)) + slack;
}

template <class Depth>
DepthRules<Depth>::DepthRules(const StepShape& shape, Routes& routes)
    : shape_(shape),
      kernels_(shape.context.kernels.depths<Depth>()),
      routes_(routes),
      row_(shape.context.game, shape.context.index),
      reorderings_(shape.context.game.board),
      pages_(5 * Arena::footprint(sizeof(Depth) * longest_row(shape.variables, shape.sizes))) {
  Arena arena(pages_.bytes());
  for (Depth** buffer : {&result_, &stream_, &captured_.front(), &captured_.back(), &zeros_})
    *buffer = arena.take<Depth>(longest_row(shape.variables, shape.sizes));
}

// Many links need no symmetry, and those are far cheaper: they run while the first of the others is fetched.
template <class Depth>
void DepthRules<Depth>::follow_sources(Keep keep, Depth* depths, const Columns& columns,
                                       const Columns& shared, const Columns& source) {
  const auto keeps_order = [](const Source& from) { return from.link->keeps_order(); };
  auto next_turned = std::ranges::partition(sources_, keeps_order).begin();
  const auto fetch_next_turned = [&] {
    if (next_turned != sources_.end()) ahead_ = {next_turned++->row, source.count() * sizeof(Depth)};
  };
  fetch_next_turned();
  for (const Source& from : sources_) {
    const Link& link = *from.link;
    const Column to = row_.arrival(link);
    if (keeps_order(from)) {
      kernels_.follow(keep, depths, from.row, routes_.of_winner(columns, source, row_.departure(link), to),
                      ahead_);
      continue;
    }
    fetch_next_turned();
    kernels_.reorder(stream_, from.row, reorderings_.of(row_, link, shared, source), ahead_);
    kernels_.follow(keep, depths, stream_, routes_.of_winner(columns, shared, {}, to), ahead_);
  }
}

template <class Depth>
void DepthRules<Depth>::follow_moves(Depth* depths, const Columns& columns, const Columns& shared,
                                     std::span<const Link> links, const ByTaken<Depth>& losses) {
  sources_.clear();
  const Columns* source = nullptr;
  for (const Link& link : links) {
    const DepthTable<Depth>& table = losses[link.takes == 2 && losses[2].columns == nullptr ? 1 : link.takes];
    if (table.columns == nullptr || table.any_won[link.row] == 0) continue;
    sources_.push_back({&link, table.row(link.row)});
    source = table.columns;
  }
  if (source != nullptr) follow_sources(Keep::least, depths, columns, shared, *source);
}

/// Sets `mask_` to the columns in which the piece on `variable` stands in one of `mills`, or in two. False if
/// it never does.
template <class Depth>
bool DepthRules<Depth>::mark_mills(const Columns& columns, int variable, std::span<const Column> mills,
                                   int closed) {
  mask_.clear();
  const auto mark = [&](Column held) {
    mask_.resize(columns.words());
    columns.mark(held, {}, mask_.data());
  };
  for (std::size_t i = 0; i < mills.size(); ++i) {
    if (!mills[i].has(variable)) continue;
    if (closed == 1) mark(mills[i]);
    for (const Column other : mills.first(closed == 1 ? 0 : i)) {
      if (other.has(variable)) mark(mills[i] | other);
    }
  }
  return !mask_.empty();
}

template <class Depth>
void DepthRules<Depth>::take(Depth* depths, const Columns& columns, const Depth* losses,
                             const Columns& smaller) {
  const int size = columns.size();
  if (losses == nullptr) losses = zeros_;
  std::fill_n(depths, columns.count(), not_won<Depth>);
  for_each_mill_group(row_.variables(), row_.guarding_mills(), [&](Column group) {
    const bool guarded = mark_mills(columns, group.least(), row_.guarding_mills(), 1);
    if (guarded) std::copy_n(depths, columns.count(), stream_);
    for (const int taken : group)
      kernels_.follow(Keep::least, depths, losses, routes_.of_loser(columns, smaller, Column::of(taken), {}),
                      ahead_);
    if (guarded) kernels_.select(mask_, stream_, depths, depths);
  });
  for (const Column column : row_.all_in_mills(size)) {
    if (column.count() != size) continue;
    Depth& depth = depths[column_number(column)];
    for (const int taken : column) depth = std::min(depth, losses[column_number(column ^ Column::of(taken))]);
  }
}

/// Finds the depths after the loser's best capture. With nothing to take the move is not legal, and 0 ignores
/// it.
template <class Depth>
void DepthRules<Depth>::best_capture(const Columns& columns, const ByTaken<Depth>& wins, int takes) {
  Depth* const captured = captured_[takes - 1];
  const std::span<const Link> links = row_.removals(takes);
  const DepthTable<Depth>& table = wins[!links.empty() && links.front().also_from != no_point ? 2 : 1];
  sources_.clear();
  for (const Link& link : links) {
    if (table.columns == nullptr || table.any_won[link.row] == 0) {
      std::fill_n(captured, columns.count(), not_won<Depth>);
      return;
    }
    sources_.push_back({&link, table.row(link.row)});
  }
  std::fill_n(captured, columns.count(), 0);
  if (!sources_.empty()) follow_sources(Keep::greatest, captured, columns, columns, *table.columns);
}

/// The depths after a move to `to`: those of `quiet`, or where it closes mills, those of the best captures.
template <class Depth>
const Depth* DepthRules<Depth>::arrivals(const Columns& columns, const Depth* quiet, int most, int to) {
  const Depth* depths = quiet;
  for (int takes = 1; takes <= most; ++takes) {
    if (!mark_mills(columns, to, row_.mills(), takes)) break;
    kernels_.select(mask_, captured_[takes - 1], depths, stream_);
    depths = stream_;
  }
  return depths;
}

template <class Depth>
void DepthRules<Depth>::follow_loser(Depth* depths, const Columns& columns, const Columns& after,
                                     const Depth* quiet, const ByTaken<Depth>& wins) {
  if (row_.is_over()) return;
  const Definition& game = shape_.context.game;
  const bool places = after.size() > columns.size();
  const int hand = shape_.layer.loser_hand - (places ? 1 : 0);
  int most = row_.taking_mills().empty() ? 0 : most_taken(game, places, after.size(), hand);
  if (most > 1 && !row_.has_crossing_mills()) most = 1;
  for (int takes = 1; takes <= most; ++takes) best_capture(after, wins, takes);

  const bool flies = game.rules.flies(columns.size(), hand);
  for_each_mill_group(row_.variables(), row_.taking_mills(), [&](Column group) {
    const Depth* source = arrivals(after, quiet != nullptr ? quiet : zeros_, most, group.least());
    if (source == zeros_) return;
    const auto follow = [&](Column from, Column to) {
      kernels_.follow(Keep::greatest, depths, source, routes_.of_loser(columns, after, from, to), ahead_);
    };
    for (const Point target : Points(to_points(group, row_.free()))) {
      if (places) {
        follow({}, row_.variable(target));
        continue;
      }
      for (const Point from : Points(row_.free() & (flies ? ~bit(target) : game.board.neighbours(target))))
        follow(row_.variable(from), row_.variable(target));
    }
  });
}

template class DepthRules<std::uint8_t>;
template class DepthRules<std::uint16_t>;

}  // namespace morris
