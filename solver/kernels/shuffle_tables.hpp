// Tables for the instruction sets whose byte shuffles draw on 16 bytes.
#pragma once

#include "solver/kernels/prelude.hpp"

namespace morris {

/// For each mask of eight lanes, the byte shuffle that packs those lanes together, or that spreads them out
/// again.
template <bool packs>
inline constexpr std::array<Word, 256> lane_shuffles = [] {
  std::array<Word, 256> shuffles{};
  for (unsigned mask = 0; mask < 256; ++mask) {
    Word packed = 0;
    for (const Word lane : Points(mask)) {
      shuffles[mask] |= packs ? lane << 8 * packed : packed << 8 * lane;
      ++packed;
    }
  }
  return shuffles;
}();

/// For each choice of where variables 0 and 1 come from: what a byte's low nibble, and then its high one,
/// becomes.
inline constexpr auto nibble_images = [] {
  std::array<std::array<std::array<std::uint8_t, 32>, 3>, 3> images{};
  for (std::array<std::uint8_t, 3> places = {0, 1, 2};;) {
    for (unsigned entry = 0; entry < 32; ++entry) {
      const unsigned byte = entry < 16 ? entry : (entry - 16) << 4;
      for (unsigned i = 0; i < 8; ++i) {
        const unsigned source = (i & 1) << places[0] | (i >> 1 & 1) << places[1] | (i >> 2) << places[2];
        images[places[0]][places[1]][entry] |= (byte >> source & 1) << i;
      }
    }
    if (!std::ranges::next_permutation(places).found) return images;
  }
}();

}  // namespace morris
