// A move between two rows of depths that keeps the order of the columns, as every move does unless a symmetry
// follows it.
//
// Which column goes where is the same for all rows, so it is worked out once, as a list of byte shuffles.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace morris {

struct Route {
  /// The columns that one shuffle can draw on.
  static constexpr std::uint32_t window = 16;
  /// The place of a column that a hop leaves alone. Shuffles give zero for it.
  static constexpr std::uint8_t nowhere = 0x80;

  /// For each of the target's columns in a hop, its place in the window of its half.
  struct alignas(2 * window) Pattern {
    std::array<std::uint8_t, std::size_t{2} * window> places{};
  };

  struct Hop {
    /// The first of the target's columns that the hop writes, which is a multiple of their number.
    std::uint32_t to = 0;
    /// Where the window of each half starts in the source.
    std::array<std::uint32_t, 2> from{};
    std::uint32_t pattern = 0;
  };

  /// 64 columns that lie side by side in both rows, and so need no shuffle.
  struct Stride {
    std::uint32_t to = 0;
    std::uint32_t from = 0;
  };

  /// The strides and the hops are each ascending in both rows.
  std::vector<Stride> strides;
  std::vector<Hop> hops;
  std::vector<Pattern> patterns;
};

/// Pairs the n-th column under `target_mask` with the n-th under `source_mask`, which has at least as many.
Route plan_route(std::span<const std::uint64_t> target_mask, std::span<const std::uint64_t> source_mask);

}  // namespace morris
