// The columns of one size in a row that a capture or a placement keeps from being lost before some level.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "solver/kernels/kernels.hpp"

namespace morris {

/// An eighth of a layer's entries may be held, so each takes only two bytes.
class HeldColumns {
 public:
  static constexpr int never = std::numeric_limits<int>::max();

  /// Buffers that one thread reuses.
  struct Scratch {
    std::vector<std::uint32_t> places;
    std::vector<std::uint16_t> levels;
    std::vector<Column> sorted;
    std::vector<std::uint16_t> stream;
  };

  HeldColumns() = default;
  /// `columns` are ascending, and `scratch.levels` has the level of each.
  HeldColumns(std::span<const Column> columns, Scratch& scratch);

  [[nodiscard]] int next_level() const { return next_level_; }
  void prefetch() const { __builtin_prefetch(stream_.data() + read_); }
  /// Writes the columns of the next level to `out`, drops them, and returns the end of what it wrote.
  Column* release(Column* out);

 private:
  /// The columns in groups, by level. A group is the level, the high half that its columns share, their
  /// number, and their low halves.
  std::vector<std::uint16_t> stream_;
  std::uint32_t read_ = 0;
  int next_level_ = never;
};

}  // namespace morris
