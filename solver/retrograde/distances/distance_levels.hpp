// Makes a sweep count plies to the next capture or placement, and stop at the move limit.
//
// Sweep n finds the wins at distance n - 1 and the losses at distance n. The loser's capture resets the clock
// too, so a loss may be at an odd distance, and the losses of one sweep are followed up two sweeps later.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "solver/retrograde/depths/depth_table.hpp"
#include "solver/retrograde/steps.hpp"
#include "solver/retrograde/sweep/sweep.hpp"

namespace morris {

/// What the winner's moves that reset the clock lead to.
struct WinnerResets {
  /// The layer's own losses, of which the smaller sizes are finished.
  ValueLayer losses;
  /// The columns that a placement wins. It has no memory if the winner has no hand.
  ValueLayer placed_wins;
};

template <class Distance>
class DistanceLevels final : public Levels {
 public:
  /// The shape has one size. `wins` starts as 1 throughout, and `losses` as not won.
  DistanceLevels(const StepShape& shape, const WinnerResets& resets, const ValueLayer& open,
                 const DepthTable<Distance>& wins, const DepthTable<Distance>& losses)
      : shape_(shape),
        limit_(shape.context.game.rules.move_limit),
        resets_(resets),
        open_(open),
        wins_(wins),
        losses_(losses),
        must_reset_(shape.rows.size()),
        workspaces_(shape) {}

  [[nodiscard]] int lag() const override { return 2; }
  bool goes_on_after(int level) override { return level < reset_level; }
  [[nodiscard]] bool is_due(std::uint32_t row, int level) const override {
    return level == reset_level || (level == 1 && must_reset_[row] != 0);
  }
  std::size_t list_due_wins(std::uint32_t row, int level, Column* columns) override {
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
    shape_.copy_wanted(workspace.bits, workspace.bits);
    return shape_.context.kernels.bits.list_columns(workspace.bits, shape_.words, columns);
  }

  void note_wins(std::uint32_t row, int level, std::span<const Column> columns) override {
    if (level > reset_level) record(wins_.row(row), columns, level - 1);
  }

  std::size_t settle(std::uint32_t row, int level, Column* columns, std::size_t count) override {
    if (level > limit_) {
      for (const Column column : std::span(columns, count)) set_bit(open_.row(row), column);
      return 0;
    }
    if (level == 0) count = keep_blocked(row, columns, count);
    record(losses_.row(row), {columns, count}, level);
    if (level == 1) {
      Distance next = not_won<Distance>;
      count = shape_.context.kernels.template depths<Distance>().list_due(
          losses_.row(row), losses_.columns->all(), 1, next, columns);
    }
    // A move to a loss at the limit comes too late to win.
    return level < limit_ ? count : 0;
  }

 private:
  /// The sweep that takes in the wins at distance 1.
  static constexpr int reset_level = 2;

  struct Workspace {
    explicit Workspace(const StepShape& shape)
        : rules(shape),
          pages(Arena::footprint(8 * shape.words)),
          bits(Arena(pages.bytes()).take<Word>(shape.words)) {}

    ValueRules rules;
    Pages pages;
    Word* bits;
    std::vector<Term> resets;
  };

  static void record(Distance* row, std::span<const Column> columns, int distance) {
    if (!columns.empty() && distance >= not_won<Distance>) throw DepthOverflow();
    for (const Column column : columns) row[column_number(column)] = static_cast<Distance>(distance);
  }

  /// Of `count` columns without a quiet move, keeps those that are blocked, and returns their number. Those
  /// that can place or take are lost a level later.
  std::size_t keep_blocked(std::uint32_t number, Column* columns, std::size_t count) {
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
    record(losses_.row(number), others, 1);
    must_reset_[number] = others.empty() ? 0 : 1;
    return count - others.size();
  }

  const StepShape& shape_;
  int limit_;
  WinnerResets resets_;
  ValueLayer open_;
  const DepthTable<Distance>& wins_;
  const DepthTable<Distance>& losses_;
  /// Whether each row has losses in which every move resets the clock.
  std::vector<std::uint8_t> must_reset_;
  PerThread<Workspace> workspaces_;
};

}  // namespace morris
