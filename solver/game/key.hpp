// A position as one number. The least key among a position's symmetric images is its `canonical_key`.
#pragma once

#include <cstdint>

#include "morris/types.hpp"

namespace morris {

/// From the top: the pending captures, the hands in four bits each, and the two sets of pieces.
constexpr std::uint64_t key_of(const Sides& sides, int captures_pending = 0) {
  const std::uint64_t counts = captures_pending << 8 | sides.mover_hand << 4 | sides.other_hand;
  return (counts << max_points | sides.mover) << max_points | sides.other;
}

}  // namespace morris
