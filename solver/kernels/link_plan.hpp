// Plans how to rename the variables of a truth table.
//
// The lowest variables pick a bit in a vector and the rest pick the vector. Renaming within either class is
// free: a shuffle does the one and the order of the loads does the other. So a plan first swaps variables, a
// pass each, until every one is in its class, and then finishes in a single pass.
#pragma once

#include <array>
#include <cstdint>

#include "solver/index/sets.hpp"

namespace morris {

inline constexpr int max_vector_variables = 9;

struct VectorShape {
  /// log2 of the bits in a vector.
  int variables = 0;
  /// The final shuffle can reorder the variables of a vector that have the same number here.
  std::array<std::uint8_t, max_vector_variables> classes{};
};

/// Which variable of the source row each variable of the target row is. A variable that only one row has is a
/// point on which the winner stands in the other, so the loser must not: it is taken as zero.
struct Renaming {
  static constexpr std::uint8_t absent = 0xFF;

  int target_variables = 0;
  int source_variables = 0;
  std::array<std::uint8_t, max_points> source_of{};
};

struct LinkPlan {
  struct Swap {
    /// The lower of the two variables, which lies within the vector.
    std::uint8_t inner = 0;
    std::uint8_t outer = 0;
  };

  /// The plan treats both rows as having this many variables. The variables that a row lacks count among its
  /// zeros.
  std::uint8_t variables = 0;
  std::uint8_t swap_count = 0;
  std::array<Swap, max_vector_variables> swaps{};
  /// Where each target variable is after the swaps.
  std::array<std::uint8_t, max_points> place_of{};
  Column source_zeros{};
  Column target_zeros{};
};

LinkPlan plan_link(const Renaming& renaming, const VectorShape& shape);

}  // namespace morris
