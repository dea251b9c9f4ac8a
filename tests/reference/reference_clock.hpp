// The plain solver for a move limit. The clock is part of the state, so no game goes round in a circle, and a
// value is simply the best over the moves. It knows nothing of levels or of values at clock 0.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "solver/game/definition.hpp"

namespace morris {

class ReferenceClock {
 public:
  struct Result {
    Outcome outcome = Outcome::draw;
    /// 0 for a draw.
    std::uint16_t to_capture = 0;
  };

  /// The board may have at most 16 points.
  explicit ReferenceClock(const Definition& game) : game_(game) {}

  Result value(const Sides& sides, int clock);
  /// The result of a move, for the side that makes it.
  Result value(const Sides& sides, int clock, Move move);

 private:
  const Definition& game_;
  std::unordered_map<std::uint64_t, Result> known_;
};

}  // namespace morris
