// The proof's loops over vectors of cells. They know nothing of the game: all that they do is pick cells out
// of a window, and keep the better of two.
//
// They read and write whole vectors, so each row that they are given needs `vector_cells` more at its end.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace morris {

inline constexpr std::size_t vector_bytes = 16;
template <class Cell>
inline constexpr std::size_t vector_cells = vector_bytes / sizeof(Cell);

/// Which cell of a window each lane of a vector takes, if any.
template <class Cell>
struct Picks {
  static constexpr std::uint8_t none = 0xFF;

  constexpr Picks() { bytes.fill(none); }

  constexpr void set(std::size_t lane, std::size_t place) {
    for (std::size_t byte = 0; byte < sizeof(Cell); ++byte)
      bytes[lane * sizeof(Cell) + byte] = static_cast<std::uint8_t>(place * sizeof(Cell) + byte);
  }

  std::array<std::uint8_t, vector_bytes> bytes{};
};

/// Where a vector starts in one row, and its window in another.
struct Window {
  std::uint32_t to = 0;
  std::uint32_t from = 0;
};

/// A window with picks of its own. Its vector starts at a multiple of `vector_cells`.
template <class Cell>
struct PickedWindow {
  Window window;
  Picks<Cell> picks;
};

template <class Cell>
struct LaneLoops {
  using Masked = void(std::span<const PickedWindow<Cell>> windows, const std::uint64_t* allowed,
                      const Cell* source, Cell* best);

  /// Lowers each cell of `best` that has its bit in `allowed` to the cell that it picks.
  Masked* lower;
  Masked* raise;
  /// Lowers the cells of `best` to those that they pick, with one set of picks for all the windows, and no
  /// cell barred. Meanwhile it may fetch the start of `ahead` into the cache, and drop that from `ahead`.
  void (*lower_alike)(std::span<const Window> windows, const Picks<Cell>& picks, const Cell* source,
                      Cell* best, std::span<const Cell>& ahead);
  /// Writes a cell for each bit: the next of `measures` where it is set, and otherwise all ones. Returns how
  /// many are set, and may read 8 measures past those.
  std::size_t (*spread)(std::span<const std::uint64_t> bits, const std::uint8_t* measures, Cell* cells);
};

/// The plain loops, which take a cell at a time.
template <class Cell>
const LaneLoops<Cell>& plain_lane_loops();

/// The loops by byte shuffles if the processor has them, and otherwise the plain ones.
template <class Cell>
const LaneLoops<Cell>& lane_loops();

}  // namespace morris
