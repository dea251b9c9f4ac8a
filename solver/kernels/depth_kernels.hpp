// DepthKernels, written once over an instruction set. See portable.cpp for what one must supply.
#pragma once

#include "solver/kernels/prelude.hpp"

namespace morris {

template <class Isa>
class DepthKernelsFor {
  using Depth = typename Isa::Depth;
  using Depths = typename Isa::Depths;

 public:
  static constexpr DepthKernels<Depth> table() { return {transfer, link, pack, unpack, erase}; }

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
    keep == Keep::least ? scatter<Keep::least>(target, move, stream)
                        : scatter<Keep::greatest>(target, move, stream);
  }

  /// Moves a run in pieces of `Shuffle::width`. A piece may reach into the next run, which it leaves as it
  /// was.
  template <Keep keep, class Shuffle>
  static void link_group(Depth* target, const Depth* source, const RunLink link, const RunGroup group,
                         const char* fetch) {
    const Bitboard lower_bits = first_points(link.split);
    for (int to = 0; to < group.target_length; to += Shuffle::width) {
      for (int from = 0; from < group.source_length; from += Shuffle::width) {
        const Shuffle shuffle(group.places + to, from, group.target_length - to);
        if (shuffle.is_empty()) continue;
        const char* ahead = fetch;
        for (const Bitboard high : group.highs) {
          const std::uint64_t both = link.lower[high & lower_bits] | link.upper[high >> link.split];
          shuffle.template merge<keep>(target + to + link.target_starts[both >> 32],
                                       source + from + link.source_starts[static_cast<std::uint32_t>(both)]);
          __builtin_prefetch(ahead, 0, 2);
          ahead += link.fetch_step;
        }
      }
    }
  }

  template <Keep keep>
  static void link_groups(Depth* target, const Depth* source, const RunLink& link) {
    const auto* fetch = static_cast<const char*>(link.next_source);
    for (const RunGroup& group : link.groups) {
      const int length = std::max(group.target_length, group.source_length);
      if (length <= Isa::ShortShuffle::width) {
        link_group<keep, typename Isa::ShortShuffle>(target, source, link, group, fetch);
      } else {
        link_group<keep, typename Isa::LongShuffle>(target, source, link, group, fetch);
      }
      fetch += link.fetch_step * group.highs.size();
    }
  }

  static void link(Keep keep, Depth* target, const Depth* source, const RunLink& runs) {
    keep == Keep::least ? link_groups<Keep::least>(target, source, runs)
                        : link_groups<Keep::greatest>(target, source, runs);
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
};

}  // namespace morris
