// Turns a link between two rows into the form that the depth kernels take.
#pragma once

#include <unordered_map>

#include "solver/retrograde/columns.hpp"
#include "solver/retrograde/row.hpp"

namespace morris {

/// The sets of high variables, by how many variables there are and by size.
class HighSets {
 public:
  HighSets(const Board& board, int most_variables, int largest_size);

  [[nodiscard]] std::span<const Bitboard> of(int variables, int size) const { return sets_[variables][size]; }

 private:
  std::array<std::array<std::vector<Bitboard>, max_pieces + 1>, max_points + 1> sets_;
};

/// One thread's tools. A result lasts until the next.
class RunLinks {
 public:
  RunLinks(const Board& board, const HighSets& highs)
      : low_points_(first_points(board.low_points())), highs_(highs) {}

  /// Both rows hold the columns of `size`.
  RunLink describe(const Row& row, const Link& link, int size, const Columns& target, const Columns& source);

 private:
  /// How runs are shuffled, for each number of low pieces.
  struct Shuffles {
    std::vector<std::uint8_t> places;
    std::array<std::uint16_t, max_low_points + 1> starts{};
    int shared_variables = 0;
  };

  const Shuffles& shuffles_for(const Renaming& renaming, int target_low, int source_low);

  Bitboard low_points_;
  const HighSets& highs_;
  /// Few distinct renamings of the low variables occur.
  std::unordered_map<std::uint64_t, Shuffles> shuffles_;
  std::array<RunGroup, max_low_points + 1> groups_{};
  std::vector<std::uint64_t> lower_ = std::vector<std::uint64_t>(bit(max_points / 2));
  std::vector<std::uint64_t> upper_ = lower_;
};

}  // namespace morris
