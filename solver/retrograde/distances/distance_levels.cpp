#include "solver/retrograde/distances/distance_levels.hpp"

#include <algorithm>
#include <iterator>

#include "solver/retrograde/depths/depth_steps.hpp"

namespace morris {
namespace {

template <class Distance>
void record(Distance* row, std::span<const Column> columns, int distance) {
  if (!columns.empty() && distance >= not_won<Distance>) throw DepthOverflow();
  for (const Column column : columns) row[column_number(column)] = static_cast<Distance>(distance);
}

}  // namespace

template <class Distance>
DistanceLevels<Distance>::Workspace::Workspace(const StepShape& shape)
    : rules(shape),
      pages(Arena::footprint(8 * shape.words)),
      bits(Arena(pages.bytes()).take<Word>(shape.words)) {}

template <class Distance>
DistanceLevels<Distance>::DistanceLevels(const StepShape& shape, const WinnerResets& resets,
                                         const ValueLayer& open, const DepthTable<Distance>& wins,
                                         const DepthTable<Distance>& losses)
    : shape_(shape),
      limit_(shape.context.game.rules.move_limit),
      resets_(resets),
      open_(open),
      wins_(wins),
      losses_(losses),
      must_reset_(shape.rows.size()),
      workspaces_(shape) {
  for_each_column(shape.variables, shape.sizes.least(), [&](Column column) { columns_.push_back(column); });
}

template <class Distance>
std::size_t DistanceLevels<Distance>::list_due_wins(std::uint32_t row, int level, Column* columns) {
  if (level != reset_level) return 0;
  Workspace& workspace = workspaces_.mine();
  if (resets_.placed_wins.words != nullptr) {
    std::copy_n(resets_.placed_wins.row(row), shape_.words, workspace.bits);
  } else {
    std::fill_n(workspace.bits, shape_.words, 0);
  }
  if (const int hand = shape_.layer.winner_hand; shape_.context.game.rules.may_move(hand)) {
    workspace.rules.go_to(row);
    workspace.rules.add_captures(workspace.bits, workspace.rules.row().slides(hand), resets_.losses);
  }
  std::ranges::transform(shape_.wanted, std::span(workspace.bits, shape_.words), workspace.bits,
                         std::bit_and());
  return shape_.context.kernels.bits.list_columns(workspace.bits, shape_.words, columns);
}

template <class Distance>
void DistanceLevels<Distance>::note_wins(std::uint32_t row, int level, std::span<const Column> columns) {
  if (level > reset_level) record(wins_.row(row), columns, level - 1);
}

/// Of `count` columns without a quiet move, keeps those that are blocked, and returns their number. Those
/// that can place or take are lost a level later.
template <class Distance>
std::size_t DistanceLevels<Distance>::keep_blocked(std::uint32_t number, Column* columns, std::size_t count) {
  if (count == 0) return 0;
  const Rules& rules = shape_.context.game.rules;
  const int hand = shape_.layer.loser_hand;
  Workspace& workspace = workspaces_.mine();
  workspace.rules.go_to(number);
  Row& row = workspace.rules.row();
  const int most = row.exposed() != 0 && !row.is_over() ? rules.most_taken() : 0;
  workspace.resets.clear();
  for (int takes = 0; takes <= most; ++takes) {
    if (hand > 0) std::ranges::copy(row.loser_placements(takes), std::back_inserter(workspace.resets));
    if (takes > 0 && rules.may_move(hand))
      std::ranges::copy(row.loser_slides(takes), std::back_inserter(workspace.resets));
  }

  const int size = shape_.sizes.least();
  const bool flies_into_mills = most > 0 && size > 0 && size < shape_.variables && rules.flies(size, hand);
  const auto others = std::ranges::partition(std::span(columns, count), [&](Column column) {
    return !flies_into_mills &&
           std::ranges::none_of(workspace.resets, [&](const Term& term) { return term.covers(column); });
  });
  record<Distance>(losses_.row(number), others, 1);
  must_reset_[number] = others.empty() ? 0 : 1;
  return count - others.size();
}

template <class Distance>
std::size_t DistanceLevels<Distance>::settle(std::uint32_t row, int level, Column* columns,
                                             std::size_t count) {
  if (level > limit_) {
    for (const Column column : std::span(columns, count)) set_bit(open_.row(row), column);
    return 0;
  }
  if (level == 0) count = keep_blocked(row, columns, count);
  record<Distance>(losses_.row(row), {columns, count}, level);
  if (level == 1) {
    Distance next = not_won<Distance>;
    count = shape_.context.kernels.template depths<Distance>().list_due(losses_.row(row), columns_, 1, next,
                                                                        columns);
  }
  // A move to a loss at the limit comes too late to win.
  return level < limit_ ? count : 0;
}

template class DistanceLevels<std::uint8_t>;
template class DistanceLevels<std::uint16_t>;

}  // namespace morris
