// Runs the proof's vector loops on random input. It needs no test framework, so that it also builds for Arm.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "db/verify/lanes.hpp"

namespace morris::test {

/// All that each of the loops writes, one after another.
template <class Cell>
std::vector<Cell> try_lane_loops(const LaneLoops<Cell>& loops, unsigned seed) {
  constexpr std::size_t lanes = vector_cells<Cell>;
  constexpr std::size_t columns = 640;
  std::mt19937_64 random(seed);
  const auto drawn = [&]<class Item>(std::vector<Item> items) {
    std::ranges::generate(items, [&] { return static_cast<Item>(random()); });
    return items;
  };
  const auto source = drawn(std::vector<Cell>(columns + lanes));
  auto bits = drawn(std::vector<std::uint64_t>(columns / 64));
  bits[1] = 0;
  bits[2] = ~std::uint64_t{0};
  std::vector<PickedWindow<Cell>> picked(1 + random() % 40);
  std::vector<Window> windows;
  for (auto& [window, picks] : picked) {
    window.to = static_cast<std::uint32_t>(random() % (columns / lanes) * lanes);
    window.from = static_cast<std::uint32_t>(random() % columns);
    windows.push_back(window);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (random() % 4 != 0) picks.set(lane, random() % lanes);
    }
  }

  auto written = drawn(std::vector<Cell>(6 * columns + spare_cells));
  std::span<const Cell> ahead = std::span(source).first(100);
  loops.lower(picked, bits.data(), source.data(), written.data());
  loops.raise(picked, source.data(), &written[columns]);
  loops.lower_alike(windows, picked.front().picks, source.data(), &written[2 * columns], ahead);
  loops.raise_alike(windows, picked.back().picks, source.data(), &written[3 * columns], ahead);
  loops.select(bits, source.data(), written.data(), &written[4 * columns]);
  const std::size_t taken = loops.spread(bits, source.data(), &written[5 * columns]);
  written.push_back(static_cast<Cell>(taken));
  return written;
}

}  // namespace morris::test
