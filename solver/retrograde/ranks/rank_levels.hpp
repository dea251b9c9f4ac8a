// Makes a sweep find what the winner can force, one rank after another from the highest down.
//
// Each rank resumes the sweep where the last stopped, seeded by the captures that lead to exactly that rank.
// The sweeps since its seeding count the winner's quiet moves.
#pragma once

#include "solver/retrograde/ranks/rank_table.hpp"
#include "solver/retrograde/sweep/sweep.hpp"

namespace morris {

/// The ranks that the winner can force above that of the present endgame, in positions with the loser to
/// move.
class ForcedRanks {
 public:
  /// A measure as the file holds it: the rank's byte, and above it the distance.
  using Cell = std::uint16_t;

  explicit ForcedRanks(std::size_t rows) : rows_(rows) {}

  void add(std::uint32_t row, Cell cell, std::span<const Column> columns);

  /// Calls `visit(column_number, cell)`.
  template <class Visit>
  void for_each(std::uint32_t row, Visit&& visit) const {
    Cell cell = 0;
    for (const std::uint32_t item : rows_[row]) {
      if (item >= new_cell) {
        cell = static_cast<Cell>(item);
      } else {
        visit(item, cell);
      }
    }
  }

 private:
  /// A flag that tells a cell from a column's number. A cell holds for the columns that follow it in the
  /// list.
  static constexpr std::uint32_t new_cell = std::uint32_t{1} << 31;

  std::vector<std::vector<std::uint32_t>> rows_;
};

class RankLevels final : public Levels {
 public:
  /// Both tables have the winner's rows. `winner_moves` starts with the wins and with what a capture or the
  /// rules give, and gains what the sweep finds. `loser_moves` has the same for the loser. `own` is the byte
  /// of the endgame itself.
  RankLevels(const StepShape& shape, const RankTable& winner_moves, const RankTable& loser_moves,
             std::uint8_t own, ForcedRanks& forced);

  bool goes_on_after(int level) override;
  [[nodiscard]] bool is_due(std::uint32_t row, int level) const override {
    return level == seeded_at_ && (rows_[row].next_win == rank_ || rows_[row].next_loss == rank_);
  }
  std::size_t list_due_wins(std::uint32_t row, int level, Column* columns) override;
  void note_wins(std::uint32_t row, int level, std::span<const Column> columns) override;
  std::size_t settle(std::uint32_t row, int level, Column* columns, std::size_t count) override;

 private:
  struct RowState {
    /// The columns whose slides are all refuted, but whose capture holds out for a lower rank. Each has that
    /// rank's byte above its own bits.
    std::vector<std::uint32_t> waiting;
    std::uint8_t next_loss = lost_byte;
    std::uint8_t next_win = lost_byte;
  };

  std::size_t release(RowState& state, Column* columns) const;

  const DepthKernels<std::uint8_t>& kernels_;
  const RankTable& winner_moves_;
  const RankTable& loser_moves_;
  std::uint8_t own_;
  ForcedRanks& forced_;
  std::span<const Column> columns_;
  std::vector<RowState> rows_;
  /// The byte of the rank in hand, and the level at which it began.
  std::uint8_t rank_ = won_byte;
  int seeded_at_ = 0;
};

}  // namespace morris
