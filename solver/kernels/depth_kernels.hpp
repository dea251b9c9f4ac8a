// DepthKernels, written once over an instruction set. See portable.cpp for what one must supply.
#pragma once

#include "solver/kernels/prelude.hpp"

namespace morris {

template <class Isa>
class DepthKernelsFor {
  using Depth = Isa::Depth;
  using Depths = Isa::Depths;

 public:
  static constexpr DepthKernels<Depth> table() { return {transfer, reorder, pack, unpack, erase, list_due}; }

 private:
  template <bool two_sources>
  static void gather(const Transfer<Depth> move, Depth* stream) {
    for (std::size_t word = 0; word < move.source_mask.size(); ++word) {
      const Word mask = move.source_mask[word];
      if (Isa::skips_empty_masks && mask == 0) continue;
      Depths depths = Isa::load(move.source + 64 * word);
      if constexpr (two_sources)
        depths = Isa::select(move.use_other[word], Isa::load(move.other + 64 * word), depths);
      Isa::compress(depths, mask, stream);
      stream += Isa::count(mask);
    }
  }

  template <Keep keep, bool skips>
  static void scatter(Depth* target, const Transfer<Depth> move, const Depth* stream) {
    for (std::size_t word = 0; word < move.target_mask.size(); ++word) {
      const Word mask = move.target_mask[word];
      if (Isa::skips_empty_masks && mask == 0) continue;
      const Depths before = Isa::load(target + 64 * word);
      const Depths kept = Isa::template better<keep>(before, Isa::expand(stream, mask));
      Isa::store(target + 64 * word, Isa::select(skips ? mask & ~move.skip[word] : mask, kept, before));
      stream += Isa::count(mask);
    }
  }

  template <Keep keep>
  static void scatter(Depth* target, const Transfer<Depth>& move, const Depth* stream) {
    move.skip != nullptr ? scatter<keep, true>(target, move, stream)
                         : scatter<keep, false>(target, move, stream);
  }

  static void transfer(Keep keep, Depth* target, const Transfer<Depth>& move, Depth* stream) {
    move.other != nullptr ? gather<true>(move, stream) : gather<false>(move, stream);
    const Depth* gathered = move.source_mask.empty() ? move.source : stream;
    keep == Keep::least ? scatter<Keep::least>(target, move, gathered)
                        : scatter<Keep::greatest>(target, move, gathered);
  }

  /// Not inlined, so that the loop has the registers to itself.
  template <int width>
  [[gnu::noinline]] static void reorder_runs(Depth* out, const Depth* source, const Reordering order) {
    const auto* ahead = static_cast<const char*>(order.next_source);
    for (const Run& run : order.runs) {
      const int length = run.length;
      Isa::template shuffle<width>(
          out, source + order.source_starts[(order.lower[run.lower] | order.upper[run.upper]).bits()],
          order.places + width * run.low_pieces, length);
      out += length;
      __builtin_prefetch(ahead, 0, 2);
      ahead += order.fetch_step;
    }
  }

  static void reorder(Depth* out, const Depth* source, const Reordering& order) {
    switch (order.width) {
      case 16: return reorder_runs<16>(out, source, order);
      case 32: return reorder_runs<32>(out, source, order);
      case 64: return reorder_runs<64>(out, source, order);
      default: return reorder_runs<128>(out, source, order);
    }
  }

  static std::size_t pack(const Depth* row, std::size_t columns, Depth add, Word* bits, Depth* depths) {
    std::size_t won = 0;
    for (std::size_t first = 0; first < columns; first += 64) {
      const Depths values = Isa::load(row + first);
      const Word in_row = columns - first < 64 ? (Word{1} << (columns - first)) - 1 : all_bits;
      const Word mask = Isa::won(values) & in_row;
      bits[first / 64] = mask;
      Isa::compress(Isa::add(values, add), mask, depths + won);
      won += Isa::count(mask);
    }
    return won;
  }

  static std::size_t unpack(std::span<const Word> bits, const Depth* depths, Depth* row) {
    const Depths none = Isa::fill(not_won<Depth>);
    std::size_t won = 0;
    for (const Word mask : bits) {
      Isa::store(row, Isa::select(mask, Isa::expand(depths + won, mask), none));
      row += 64;
      won += Isa::count(mask);
    }
    return won;
  }

  static void erase(std::span<const Word> bits, Depth* row) {
    const Depths none = Isa::fill(not_won<Depth>);
    for (const Word mask : bits) {
      Isa::store(row, Isa::select(mask, none, Isa::load(row)));
      row += 64;
    }
  }

  static std::size_t list_due(const Depth* row, std::span<const Column> columns, Depth due, Depth& next,
                              Column* out) {
    // Adding this turns `due` into `not_won`, and wraps the depths above it round to the smallest numbers.
    const auto turn = static_cast<Depth>(not_won<Depth> - due);
    Depths least = Isa::fill(static_cast<Depth>(next + turn));
    std::size_t found = 0;
    for (std::size_t first = 0; first < columns.size(); first += 64) {
      Depths turned = Isa::add(Isa::load(row + first), turn);
      if (const std::size_t left = columns.size() - first; left < 64)
        turned = Isa::select((Word{1} << left) - 1, turned, least);
      least = Isa::template better<Keep::least>(least, turned);
      for (Word hits = ~Isa::won(turned); hits != 0; hits &= hits - 1)
        out[found++] = columns[first + std::countr_zero(hits)];
    }
    std::array<Depth, 64> lanes{};
    Isa::store(lanes.data(), least);
    next = static_cast<Depth>(std::ranges::min(lanes) - turn);
    return found;
  }
};

}  // namespace morris
