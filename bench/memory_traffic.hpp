// Counts the bytes that a solve's kernels move to and from memory, for want of the processor's own counters.
#pragma once

#include <atomic>

#include "solver/kernels/kernels.hpp"

namespace morris::bench {

/// A row counts in full unless its thread has touched it within the last megabyte of such traffic. That
/// credits no cache that threads share, and leaves out files and columns that are read one at a time.
class MemoryTraffic {
 public:
  /// Kernels that count, and then call `kernels`. Only one set can be counting at a time.
  static const Kernels& counting(const Kernels& kernels) {
    inner = counted = kernels;
    counted.bits.or_link = [](Word* target, const Word* source, Word invert, const LinkPlan& plan,
                              Word* scratch, TablePrefetcher& ahead) {
      touch(source, table_bytes(plan.variables) >> plan.source_zeros.count());
      inner.bits.or_link(target, source, invert, plan, scratch, ahead);
    };
    counted.bits.absorb = [](Word* table, Word* row, Word invert, std::size_t words) {
      touch(table, sizeof(Word) * words);
      return inner.bits.absorb(table, row, invert, words);
    };
    counted.packing.extract = [](const Word* rows, std::size_t count, const Packing& packing, Word* packed) {
      touch(rows, count * sizeof(Word) * packing.table_words);
      inner.packing.extract(rows, count, packing, packed);
    };
    counted.packing.deposit = [](const Word* packed, std::size_t count, const Packing& packing, Word* rows) {
      touch(rows, count * sizeof(Word) * packing.table_words);
      inner.packing.deposit(packed, count, packing, rows);
    };
    count_depths(counted.narrow);
    return counted;
  }

  static std::uint64_t bytes() { return total; }

 private:
  using Depth = std::uint8_t;

  static void count_depths(DepthKernels<Depth>& kernels) {
    kernels.follow = [](Extreme keep, Depth* target, const Depth* source, const Route& route,
                        RowPrefetcher& ahead) {
      touch(source, 64 * route.strides.size() + sizeof(Route::Pattern) * route.hops.size());
      inner.narrow.follow(keep, target, source, route, ahead);
    };
    kernels.reorder = [](Depth* out, const Depth* source, const Reordering& order, RowPrefetcher& ahead) {
      std::size_t columns = 0;
      for (const Run& run : order.runs) columns += run.length;
      touch(source, columns);
      inner.narrow.reorder(out, source, order, ahead);
    };
    kernels.pack = [](const Depth* row, std::size_t columns, Word* bits, Depth* depths) {
      touch(row, columns);
      return inner.narrow.pack(row, columns, bits, depths);
    };
    kernels.unpack = [](std::span<const Word> bits, const Depth* depths, Depth* row) {
      touch(row, 64 * bits.size());
      return inner.narrow.unpack(bits, depths, row);
    };
  }

  static std::size_t table_bytes(int variables) { return sizeof(Word) * truth_table_words(variables); }

  static void touch(const void* row, std::size_t bytes) {
    struct Seen {
      const void* row = nullptr;
      std::uint64_t moved_then = 0;
    };
    thread_local std::array<Seen, 8191> seen;
    thread_local std::uint64_t moved = 0;
    Seen& last = seen[reinterpret_cast<std::uintptr_t>(row) % seen.size()];
    if (last.row != row || moved - last.moved_then > cache_bytes) {
      moved += bytes;
      total += bytes;
    }
    last = {row, moved};
  }

  static constexpr std::uint64_t cache_bytes = std::uint64_t{1} << 20;

  static inline Kernels inner;
  static inline Kernels counted;
  static inline std::atomic<std::uint64_t> total;
};

}  // namespace morris::bench
