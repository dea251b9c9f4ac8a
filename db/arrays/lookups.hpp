// Looks up many entries of a stored table together, so that each block is found, or decoded, once.
#pragma once

#include <span>

#include "db/arrays/rows.hpp"
#include "db/probe/tables.hpp"

namespace morris {

/// Look-ups are collected in *bins*, each for so many consecutive blocks of a table.
inline constexpr std::uint32_t bin_blocks = 256;

/// An entry within a bin.
struct Lookup {
  /// The caller's number for the look-up.
  RowNumber row;
  std::uint32_t block : 8;
  std::uint32_t bit : 24;
};

struct Bin {
  const Tables::Open* table = nullptr;
  std::uint32_t first_block = 0;
  /// The look-ups, in a list from each thread that has collected some.
  std::vector<std::span<const Lookup>> lists;
};

struct Marked {
  RowNumber row = 0;
  int measure = 0;
};

/// Which of the blocks that are decoded go into the cache.
enum class Keeping : std::uint8_t { none, while_room, all };

/// Returns the look-ups whose entries are marked. `with_measures` needs a table that stores its metric.
std::vector<Marked> look_up(BlockCache& cache, const Bin& bin, bool with_measures, Keeping keeping);

}  // namespace morris
