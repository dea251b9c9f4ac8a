// `canonical_key` by the index's tables, which is several times as fast as point by point.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/game/key.hpp"
#include "solver/index/index.hpp"

namespace morris {

inline Sides image_of(const Index& index, int symmetry, const Sides& sides) {
  return {index.transform(symmetry, sides.mover), index.transform(symmetry, sides.other), sides.mover_hand,
          sides.other_hand};
}

inline std::uint64_t canonical_key(const Index& index, const Sides& sides) {
  std::uint64_t least = key_of(sides);
  for (int symmetry = 1; symmetry < index.symmetry_count(); ++symmetry)
    least = std::min(least, key_of(image_of(index, symmetry, sides)));
  return least;
}

}  // namespace morris
