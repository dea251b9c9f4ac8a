// Makes a sweep count plies to the next capture or placement, and stop at the move limit.
//
// Sweep n finds the wins at distance n - 1 and the losses at distance n. The loser's capture resets the clock
// too, so a loss may be at an odd distance, and the losses of one sweep are followed up two sweeps later.
#pragma once

#include <vector>

#include "solver/retrograde/depths/depth_table.hpp"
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
                 const DepthTable<Distance>& wins, const DepthTable<Distance>& losses);

  [[nodiscard]] int lag() const override { return 2; }
  bool goes_on_after(int level) override { return level < reset_level; }
  [[nodiscard]] bool is_due(std::uint32_t row, int level) const override {
    return level == reset_level || (level == 1 && must_reset_[row] != 0);
  }
  std::size_t list_due_wins(std::uint32_t row, int level, Column* columns) override;
  [[nodiscard]] bool notes_wins() const override { return true; }
  void note_wins(std::uint32_t row, int level, std::span<const Column> columns) override;
  std::size_t settle(std::uint32_t row, int level, Column* columns, std::size_t count) override;

 private:
  /// The sweep that takes in the wins at distance 1.
  static constexpr int reset_level = 2;

  struct Workspace {
    explicit Workspace(const StepShape& shape);

    ValueRules rules;
    Pages pages;
    Word* bits;
    std::vector<Term> resets;
  };

  std::size_t keep_blocked(std::uint32_t number, Column* columns, std::size_t count);

  const StepShape& shape_;
  int limit_;
  WinnerResets resets_;
  ValueLayer open_;
  const DepthTable<Distance>& wins_;
  const DepthTable<Distance>& losses_;
  std::vector<Column> columns_;
  /// Whether each row has losses in which every move resets the clock.
  std::vector<std::uint8_t> must_reset_;
  PerThread<Workspace> workspaces_;
};

extern template class DistanceLevels<std::uint8_t>;
extern template class DistanceLevels<std::uint16_t>;

}  // namespace morris
