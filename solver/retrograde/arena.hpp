// Memory for rows and tables.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <utility>

#include "platform/pages.hpp"
#include "platform/parallel.hpp"
#include "solver/retrograde/memory_guard.hpp"

namespace morris {

/// Deals out a stretch of memory. Fresh pages cost more than most of what a solve does with them, so every
/// step carves its tables from the same ones. A copy deals out the same memory again.
class Arena {
 public:
  explicit Arena(std::span<std::byte> bytes) : rest_(bytes) {}

  /// What `take` uses up for so many bytes: whole cache lines, and a few more, so that rows of the same
  /// power-of-two size do not all compete for the same places in the cache.
  static constexpr std::size_t footprint(std::size_t bytes) {
    return (bytes + 63) / 64 * 64 + std::size_t{9} * 64;
  }

  /// Takes room for `count` elements, which hold whatever was there. At least `slack` spare elements follow.
  template <class T>
  T* take(std::size_t count) {
    const std::size_t bytes = footprint(count * sizeof(T));
    if (bytes > rest_.size()) throw std::logic_error("a step needs more memory than was planned for it");
    return reinterpret_cast<T*>(std::exchange(rest_, rest_.subspan(bytes)).data());
  }

 private:
  std::span<std::byte> rest_;
};

/// The rows in one task: enough to be worth a task, and few enough to keep 64 threads busy. It is a power of
/// two, as a table's batches are.
constexpr std::uint32_t tile_rows_for(std::size_t rows) {
  return std::bit_floor(std::clamp<std::uint32_t>(rows / 512, 1, 32));
}

/// Calls `body(first, end)` for each `tile` of consecutive rows, as a task of `guarded_for`.
template <class Body>
void parallel_for_tiles(std::uint32_t rows, std::uint32_t tile, Body&& body) {
  guarded_for((rows + tile - 1) / tile,
              [&](std::uint32_t task) { body(task * tile, std::min(rows, (task + 1) * tile)); });
}

/// Calls `body(row)` for each row, with `tile` rows in each task.
template <class Body>
void parallel_for_rows(std::uint32_t rows, std::uint32_t tile, Body&& body) {
  parallel_for_tiles(rows, tile, [&](std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t row = first; row < end; ++row) body(row);
  });
}

template <class Body>
void parallel_for_rows(std::uint32_t rows, Body&& body) {
  parallel_for_rows(rows, tile_rows_for(rows), body);
}

}  // namespace morris
