// Retrograde analysis of a layer in which the loser slides.
//
// A row's wins come from the losses of its neighbours, the rows that the winner can slide to. Its losses come
// from its own wins. So a visit to a row pulls in what its neighbours have newly lost, works out what it
// loses in turn, and shares that, its *frontier*: as nothing, a list or a whole row. A thread writes only the
// row it visits, and reads only what was shared before the last barrier, so the result is the same for any
// number of threads.
#pragma once

#include "solver/retrograde/values/value_rules.hpp"

namespace morris {

/// Makes sweep n find exactly the positions of depth n, by holding back what depends on other layers until it
/// is due.
class Levels {
 public:
  virtual ~Levels() = default;

  /// The levels from a loss to the losses that it causes: 2 where a level is a ply.
  [[nodiscard]] virtual int lag() const { return 1; }
  /// Whether anything is due after `level`, at which nothing was lost.
  virtual bool goes_on_after(int level) = 0;
  [[nodiscard]] virtual bool is_due(std::uint32_t row, int level) const = 0;
  /// Writes the columns that a move out of the layer wins at this level, and returns their number.
  virtual std::size_t list_due_wins(std::uint32_t row, int level, Column* columns) = 0;
  /// Whether to call `note_wins` and `settle`, for which all new wins and losses have to be listed.
  [[nodiscard]] virtual bool lists_changes() const { return true; }
  virtual void note_wins(std::uint32_t /*row*/, int /*level*/, std::span<const Column> /*columns*/) {}
  /// Writes the columns that are not open until this level, smallest first, and returns their number.
  virtual std::size_t list_openings(std::uint32_t /*row*/, int /*level*/, Column* /*columns*/) { return 0; }
  /// Takes `count` columns whose last slide has just been refuted, and leaves in their place those lost at
  /// this level.
  virtual std::size_t settle(std::uint32_t /*row*/, int /*level*/, Column* /*columns*/, std::size_t count) {
    return count;
  }
  /// Reports the columns that a row has lost at this level: as a list, or as a truth table if `table` is not
  /// null.
  virtual void note_losses(std::uint32_t /*row*/, int /*level*/, std::span<const Column> /*columns*/,
                           const Word* /*table*/) {}
};

/// The memory that `sweep` allocates itself, roughly.
std::size_t sweep_overhead(const Definition& game, const Index& index, const Step& step, int threads);

struct SweepMemory {
  /// The wins known at the start.
  ValueLayer wins;
  /// The columns that only the loser's slides can save. Those that turn out to be lost are cleared.
  ValueLayer open;
  /// Memory for frontiers, a layer's worth each, which the sweeps take in turn. Only a lag of 2 needs the
  /// third.
  std::array<Word*, 3> frontiers{};
};

/// Sweeps until nothing changes. Without `levels` the order does not matter, and about half as many sweeps
/// are enough.
void sweep(const StepShape& shape, const SweepMemory& memory, Levels* levels);

}  // namespace morris
