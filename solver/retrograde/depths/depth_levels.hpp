// Records the depths that a sweep finds, and holds back those that other layers put off.
#pragma once

#include "solver/retrograde/depths/depth_layer.hpp"
#include "solver/retrograde/depths/held_columns.hpp"
#include "solver/retrograde/depths/loss_log.hpp"
#include "solver/retrograde/sweep/sweep.hpp"

namespace morris {

template <class Depth>
class DepthLevels final : public Levels {
 public:
  /// `placed_wins` has the depth of the loss that the winner's best placement leads to, or no memory if there
  /// is none.
  DepthLevels(const StepShape& shape, const DepthLayer<Depth>& placed_wins, int last_due);

  /// Takes the least depth that each column of one size can have, and holds the column back until that level.
  /// The columns that can be lost at any depth go straight into `open`.
  void hold(std::uint32_t row, int size, const Depth* least, Word* open);

  [[nodiscard]] const LossLog& log() const { return log_; }

  bool goes_on_after(int level) override { return level < last_due_; }
  [[nodiscard]] bool is_due(std::uint32_t row, int level) const override {
    return rows_[row].next_opening == level || rows_[row].next_win == level;
  }
  std::size_t list_due_wins(std::uint32_t row, int level, Column* columns) override;
  std::size_t list_openings(std::uint32_t row, int level, Column* columns) override;
  [[nodiscard]] bool settles() const override { return false; }
  void note_losses(std::uint32_t row, int level, std::span<const Column> columns, const Word* table) override;

 private:
  static constexpr int never = HeldColumns::never;

  struct RowState {
    int next_opening = never;
    int next_win = never;
  };

  struct Workspace {
    std::vector<Word> bits;
    std::vector<Depth> depths;
    std::vector<Column> columns;
    HeldColumns::Scratch scratch;
  };

  [[nodiscard]] std::span<HeldColumns> held(std::uint32_t row) {
    return std::span(held_).subspan(std::size_t{row} * shape_.sizes.count(), shape_.sizes.count());
  }

  const StepShape& shape_;
  DepthLayer<Depth> placed_wins_;
  int last_due_;
  std::vector<RowState> rows_;
  std::vector<HeldColumns> held_;
  std::array<std::vector<Column>, max_pieces + 1> columns_;
  std::array<Packing, max_pieces + 1> packings_;
  PerThread<Workspace> workspaces_;
  LossLog log_;
};

extern template class DepthLevels<std::uint8_t>;
extern template class DepthLevels<std::uint16_t>;

}  // namespace morris
