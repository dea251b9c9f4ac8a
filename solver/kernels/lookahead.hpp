// Prefetches the row that is wanted next. A kernel asks for it line by line as it works, since asking for a
// whole row at once would stall.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solver/index/sets.hpp"

namespace morris {

inline constexpr std::size_t cache_line = 64;
/// Prefetching any more would push out of the cache what is still in use.
inline constexpr std::size_t most_bytes_ahead = std::size_t{128} << 10;

/// Prefetches a row of depths.
class RowPrefetcher {
 public:
  RowPrefetcher() = default;
  RowPrefetcher(const void* row, std::size_t bytes)
      : next_(static_cast<const char*>(row)), end_(next_ + std::min(bytes, most_bytes_ahead)) {}

  void fetch_line() {
    if (next_ >= end_) return;
    __builtin_prefetch(next_, 0, 2);
    next_ += cache_line;
  }

 private:
  const char* next_ = nullptr;
  const char* end_ = nullptr;
};

/// Prefetches a truth table. At the table's end it starts again, which is cheaper than stopping.
class TablePrefetcher {
 public:
  TablePrefetcher() = default;
  /// The columns that hold one of `zeros` are not fetched.
  TablePrefetcher(const std::uint64_t* row, std::size_t words, Column zeros)
      : row_(reinterpret_cast<const char*>(row)),
        offsets_((std::min(8 * words, most_bytes_ahead) - 1) & ~(2 * cache_line - 1) &
                 ~std::size_t{zeros.bits() / 8}) {}

  void fetch_two_lines() {
    __builtin_prefetch(row_ + at_, 0, 2);
    __builtin_prefetch(row_ + at_ + cache_line, 0, 2);
    at_ = (at_ - offsets_) & offsets_;
  }

 private:
  static constexpr std::array<char, 2 * cache_line> nothing{};

  const char* row_ = nothing.data();
  std::size_t offsets_ = 0;
  std::size_t at_ = 0;
};

}  // namespace morris
