// DepthKernels, written once over an instruction set. See portable.cpp for what one must supply.
#pragma once

#include "solver/kernels/prelude.hpp"

namespace morris {

template <class Isa>
class DepthKernelsFor {
  using Depth = Isa::Depth;
  using Depths = Isa::Depths;

 public:
  static constexpr DepthKernels<Depth> table() {
    return {follow, reorder, copy, compare, raise, pack, unpack, erase, list_due};
  }

 private:
  /// Calls `step(item)` for each item, and prefetches a line for every few.
  template <class Item, int lines, class Step>
  static void for_each_fetching(std::span<const Item> items, RowPrefetcher& lookahead, Step&& step) {
    constexpr std::size_t few = 4;
    RowPrefetcher ahead = lookahead;
    for (; items.size() >= few; items = items.subspan(few)) {
      for (std::size_t i = 0; i < few; ++i) step(items[i]);
      for (int line = 0; line < lines; ++line) ahead.fetch_line();
    }
    for (const Item& item : items) step(item);
    lookahead = ahead;
  }

  template <Extreme keep>
  static void follow_hops(Depth* target, const Depth* source, const Route& route, RowPrefetcher& ahead) {
    for_each_fetching<Route::Stride, 4>(route.strides, ahead, [=](const Route::Stride& stride) {
      Depth* const to = target + stride.to;
      Isa::store(to, Isa::template better<keep>(Isa::load(to), Isa::load(source + stride.from)));
    });
    for_each_fetching<Route::Hop, 2>(
        route.hops, ahead, [=, patterns = route.patterns.data()](const Route::Hop& hop) {
          Isa::template hop<keep>(target + hop.to, source + hop.from[0], source + hop.from[1],
                                  patterns[hop.pattern].places.data());
        });
  }

  static void follow(Extreme keep, Depth* target, const Depth* source, const Route& route,
                     RowPrefetcher& ahead) {
    keep == Extreme::least ? follow_hops<Extreme::least>(target, source, route, ahead)
                           : follow_hops<Extreme::greatest>(target, source, route, ahead);
  }

  template <int width>
  static void reorder_runs(Depth* out, const Depth* source, const Reordering& order, RowPrefetcher& ahead) {
    for_each_fetching<Run, 1>(order.runs, ahead, [=, places = order.places](const Run& run) mutable {
      const int length = run.length;
      Isa::template shuffle<width>(out, source + run.from, places + run.places, length);
      out += length;
    });
  }

  static void reorder(Depth* out, const Depth* source, const Reordering& order, RowPrefetcher& ahead) {
    switch (order.width) {
      case 16: return reorder_runs<16>(out, source, order, ahead);
      case 32: return reorder_runs<32>(out, source, order, ahead);
      case 64: return reorder_runs<64>(out, source, order, ahead);
      default: return reorder_runs<128>(out, source, order, ahead);
    }
  }

  static void copy(std::span<const MaskWord> mask, const Depth* from, Depth* to) {
    for (const auto [first, bits] : mask)
      Isa::store(to + first, Isa::select(bits, Isa::load(from + first), Isa::load(to + first)));
  }

  static Word first_columns(std::size_t columns) {
    return columns < 64 ? (Word{1} << columns) - 1 : all_bits;
  }

  static void compare(const Depth* row, std::size_t columns, Depth depth, Word* bits) {
    const auto to_not_won = static_cast<Depth>(not_won<Depth> - depth);
    for (std::size_t first = 0; first < columns; first += 64)
      bits[first / 64] =
          ~Isa::won(Isa::add(Isa::load(row + first), to_not_won)) & first_columns(columns - first);
  }

  static void raise(std::span<const Word> bits, Depth more, Depth* row) {
    for (const Word mask : bits) {
      const Depths before = Isa::load(row);
      Isa::store(row, Isa::select(mask, Isa::add(before, more), before));
      row += 64;
    }
  }

  static std::size_t pack(const Depth* row, std::size_t columns, Word* bits, Depth* depths) {
    std::size_t won = 0;
    for (std::size_t first = 0; first < columns; first += 64) {
      const Depths values = Isa::load(row + first);
      const Word mask = Isa::won(values) & first_columns(columns - first);
      bits[first / 64] = mask;
      Isa::compress(values, mask, depths + won);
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
        turned = Isa::select(first_columns(left), turned, least);
      least = Isa::template better<Extreme::least>(least, turned);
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
