// The computer's play without tables: an alpha-beta search of bounded cost.
#pragma once

#include <cstdint>
#include <vector>

#include "morris/play.hpp"

namespace morris {

/// The search stops at whichever limit comes first. Neither depends on the clock.
struct SearchEffort {
  int plies = 1;
  std::uint64_t positions = 0;
};

struct SearchResult {
  Move move;
  /// The deepest search that was completed, and the positions visited in all.
  int plies = 0;
  std::uint64_t positions = 0;
};

/// The most promising of `candidates`, which are legal and not empty. Chance decides between equals.
SearchResult search(const Game& game, const Position& position, std::vector<Move> candidates,
                    SearchEffort effort, Random& random);

}  // namespace morris
