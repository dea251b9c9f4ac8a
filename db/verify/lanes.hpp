// The proof's loops over vectors of cells. They know nothing of the game: all that they do is pick cells out
// of a window, and keep the better of two.
//
// They read and write whole vectors, and a whole word of cells for each word of bits, so each row that they
// are given needs `spare_cells` more at its end.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace morris {

inline constexpr std::size_t vector_bytes = 16;
template <class Cell>
inline constexpr std::size_t vector_cells = vector_bytes / sizeof(Cell);
inline constexpr std::size_t spare_cells = 64 + vector_bytes;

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

enum class Toward : std::uint8_t { least, greatest };

template <class Cell>
struct LaneLoops {
  using Alike = void(std::span<const Window> windows, const Picks<Cell>& picks, const Cell* source,
                     Cell* best, std::span<const Cell>& ahead);

  /// Lowers each cell of `best` that has its bit in `allowed` to the cell that it picks.
  void (*lower)(std::span<const PickedWindow<Cell>> windows, const std::uint64_t* allowed, const Cell* source,
                Cell* best);
  /// Raises each cell of `best` to the cell that it picks.
  void (*raise)(std::span<const PickedWindow<Cell>> windows, const Cell* source, Cell* best);
  /// Lower or raise the cells of `best` to those that they pick, with one set of picks for all the windows.
  /// Meanwhile they may fetch the start of `ahead` into the cache, and drop that from `ahead`.
  Alike* lower_alike;
  Alike* raise_alike;
  /// Writes a cell for each bit: that of `set` or of `clear`, as the bit says. Either may be `cells`.
  void (*select)(std::span<const std::uint64_t> bits, const Cell* set, const Cell* clear, Cell* cells);
  /// Gives each cell whose bit is set the next of `measures`, and returns how many those are.
  std::size_t (*spread)(std::span<const std::uint64_t> bits, const Cell* measures, Cell* cells);
};

/// The plain loops, which take a cell at a time.
template <class Cell>
const LaneLoops<Cell>& plain_lane_loops();

/// The loops by byte shuffles if the processor has them, and otherwise the plain ones.
template <class Cell>
const LaneLoops<Cell>& lane_loops();

}  // namespace morris
