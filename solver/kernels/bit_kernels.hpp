// BitKernels, written once over an instruction set. See portable.cpp for what one must supply.
#pragma once

#include "solver/kernels/prelude.hpp"

namespace morris {

template <class Isa>
class BitKernelsFor {
 public:
  static constexpr BitKernels table() {
    return {Isa::shape, apply_terms, or_link, absorb, list_columns, to_points, to_columns, extract, deposit};
  }

 private:
  using Vector = Isa::Vector;
  using Flip = Isa::Flip;

  static constexpr int inner_variables = Isa::shape.variables;
  static constexpr std::size_t lanes = std::size_t{1} << (inner_variables - 6);

  /// The part of a column that picks a vector, as an offset in words.
  static std::size_t offset(Column variables) { return (variables.bits() >> 6) & ~(lanes - 1); }

  /// The next subset of `all`, or 0 after the last.
  static std::size_t next_offset(std::size_t subset, std::size_t all) { return (subset - all) & all; }

  static Vector mask_of(Column ones, Column zeros) {
    const Word in_lanes = word_mask((ones.bits() >> 6) & (lanes - 1), (zeros.bits() >> 6) & (lanes - 1));
    return Isa::broadcast(word_mask(ones.bits() & 63, zeros.bits() & 63), static_cast<unsigned>(in_lanes));
  }

  static void apply_terms(Word* target, const Word* source, Word invert, int variables,
                          std::span<const Term> terms) {
    const Vector inversion = Isa::broadcast(invert, ~0U);
    for (std::size_t next = 0; next < terms.size();) {
      const Term term = terms[next++];
      Vector mask = mask_of(term.ones, term.zeros);
      // The terms of one move share a pass if they differ only within the vector.
      for (; next < terms.size() && terms[next].flip == term.flip; ++next) {
        const Column difference = (terms[next].ones ^ term.ones) | (terms[next].zeros ^ term.zeros);
        if (offset(difference) != 0 || difference.meets(term.flip)) break;
        mask |= mask_of(terms[next].ones, terms[next].zeros);
      }
      const Flip flip(term.flip & term.ones, term.flip & term.zeros);
      const std::size_t open = offset(Column::below(variables) & ~(term.ones | term.zeros));
      Word* to = target + offset(term.ones);
      const Word* from = source + offset(term.ones ^ term.flip);
      std::size_t at = 0;
      do {
        Isa::store(to + at, Isa::load(to + at) | ((flip(Isa::load(from + at)) ^ inversion) & mask));
      } while ((at = next_offset(at, open)) != 0);
    }
  }

  /// Swaps two variables of the vector.
  class SwapWithin {
   public:
    SwapWithin(Column first, Column second)
        : first_only_(mask_of(first, second)),
          second_only_(mask_of(second, first)),
          to_second_(first, second),
          to_first_(second, first) {}

    Vector operator()(Vector v) const {
      return select(first_only_, to_second_(v), select(second_only_, to_first_(v), v));
    }

   private:
    Vector first_only_;
    Vector second_only_;
    Flip to_second_;
    Flip to_first_;
  };

  /// Swaps a variable of the vector with one of the address, given the two vectors that differ in that.
  class SwapAcross {
   public:
    explicit SwapAcross(Column inner) : upper_(mask_of(inner, {})), down_(inner, {}), up_({}, inner) {}

    [[nodiscard]] Vector lower(Vector without, Vector with) const {
      return select(upper_, down_(with), without);
    }
    [[nodiscard]] Vector upper(Vector without, Vector with) const {
      return select(upper_, with, up_(without));
    }

   private:
    Vector upper_;
    Flip down_;
    Flip up_;
  };

  static Vector select(Vector mask, Vector set, Vector clear) { return clear ^ ((set ^ clear) & mask); }

  /// `live` are the variables that are not zero. The upper half of any other is never read.
  static void swap(Word* out, const Word* in, LinkPlan::Swap variables, Column live) {
    const std::size_t outer = offset(Column::of(variables.outer));
    const std::size_t others = offset(live) & ~outer;
    std::size_t at = 0;
    if (outer == 0) {
      const SwapWithin swapped(Column::of(variables.inner), Column::of(variables.outer));
      do {
        Isa::store(out + at, swapped(Isa::load(in + at)));
      } while ((at = next_offset(at, others)) != 0);
      return;
    }
    const SwapAcross swapped(Column::of(variables.inner));
    const std::size_t partner = outer & offset(live);
    do {
      const Vector without = Isa::load(in + at);
      const Vector with = Isa::load(in + at + partner);
      Isa::store(out + at, swapped.lower(without, with));
      Isa::store(out + at + outer, swapped.upper(without, with));
    } while ((at = next_offset(at, others)) != 0);
  }

  /// The last pass of a link: it orders the variables within each class, and ORs into the target.
  class Finish {
   public:
    /// `visited` are the target's variables that `advance` counts through.
    Finish(const LinkPlan& plan, Word invert, Column visited)
        : reorder_(plan.place_of.data()),
          inversion_(Isa::broadcast(invert, ~0U)),
          mask_(mask_of({}, plan.target_zeros)),
          visited_(offset(visited)) {
      // Counting up sets one bit and clears all below it, so the source's step depends on that bit alone.
      std::size_t below = 0;
      for (const int variable : visited) {
        below |= offset(Column::of(plan.place_of[variable]));
        steps_[variable - 6] = static_cast<std::uint32_t>(below);
      }
    }

    void put(Word* target, Vector v) const {
      Isa::store(target, Isa::load(target) | ((reorder_(v) ^ inversion_) & mask_));
    }

    bool advance(std::size_t& to, std::size_t& from) const {
      to = next_offset(to, visited_);
      if (to != 0) from ^= steps_[std::countr_zero(to)];
      return to != 0;
    }

   private:
    Isa::Reorder reorder_;
    Vector inversion_;
    Vector mask_;
    std::size_t visited_;
    std::array<std::uint32_t, max_points> steps_{};
  };

  // Each pass over a long row goes out to the second-level cache, so the last swap rides with the finish.
  static void or_link(Word* target, const Word* source, Word invert, const LinkPlan& plan, Word* scratch) {
    Column live = Column::below(plan.variables) & ~plan.source_zeros;
    for (int i = 0; i + 1 < plan.swap_count; ++i) {
      swap(scratch, source, plan.swaps[i], live);
      const Column both = Column::of(plan.swaps[i].inner) | Column::of(plan.swaps[i].outer);
      if (live.meets(both) && !live.has_all(both)) live ^= both;
      source = scratch;
    }

    const Column visited =
        Column::below(plan.variables) & ~Column::below(inner_variables) & ~plan.target_zeros;
    std::size_t to = 0;
    std::size_t from = 0;
    if (plan.swap_count == 0) {
      const Finish finish(plan, invert, visited);
      do {
        finish.put(target + to, Isa::load(source + from));
      } while (finish.advance(to, from));
      return;
    }
    const LinkPlan::Swap last = plan.swaps[plan.swap_count - 1];
    const std::size_t outer = offset(Column::of(last.outer));
    if (outer == 0) {
      const SwapWithin swapped(Column::of(last.inner), Column::of(last.outer));
      const Finish finish(plan, invert, visited);
      do {
        finish.put(target + to, swapped(Isa::load(source + from)));
      } while (finish.advance(to, from));
      return;
    }
    Column leaving{};
    for (const int variable : visited)
      leaving |= plan.place_of[variable] == last.outer ? Column::of(variable) : Column{};
    const SwapAcross swapped(Column::of(last.inner));
    const Finish finish(plan, invert, visited & ~leaving);
    const std::size_t partner = outer & offset(live);
    do {
      const Vector without = Isa::load(source + from);
      const Vector with = Isa::load(source + from + partner);
      finish.put(target + to, swapped.lower(without, with));
      if (!leaving.empty()) finish.put(target + to + offset(leaving), swapped.upper(without, with));
    } while (finish.advance(to, from));
  }

  static std::size_t absorb(Word* table, Word* row, Word invert, std::size_t words) {
    const Vector inversion = Isa::broadcast(invert, ~0U);
    Vector counts = Isa::broadcast(0, 0);
    for (std::size_t at = 0; at < words; at += lanes) {
      const Vector before = Isa::load(table + at);
      const Vector changed = (Isa::load(row + at) ^ inversion) & ~(before ^ inversion);
      Isa::store(table + at, before ^ changed);
      Isa::store(row + at, changed);
      counts += Isa::count_lanes(changed);
    }
    alignas(Vector) std::array<Word, lanes> sums{};
    Isa::store(sums.data(), counts);
    std::size_t total = 0;
    for (const Word sum : sums) total += sum;
    return total;
  }

  // Finding the occupied words first spares a mispredicted branch on each.
  static std::size_t list_columns(const Word* row, std::size_t words, Column* columns) {
    Column* end = columns;
    for (std::size_t first = 0; first < words; first += 64) {
      Word occupied = 0;
      for (std::size_t at = 0; at < std::min<std::size_t>(64, words); at += lanes) {
        occupied |= Word{Isa::occupied_lanes(Isa::load(row + first + at))} << at;
      }
      for (; occupied != 0; occupied &= occupied - 1) {
        const std::size_t word = first + std::countr_zero(occupied);
        Isa::list_word(row[word], static_cast<std::uint32_t>(64 * word), end);
        end += Isa::count(row[word]);
      }
    }
    return end - columns;
  }

  static void to_points(std::span<const Column> columns, Bitboard free, Bitboard* sets) {
    for (const Column column : columns) *sets++ = static_cast<Bitboard>(Isa::deposit(column.bits(), free));
  }

  static std::size_t to_columns(std::span<const Bitboard> sets, const SymmetryTable& symmetry, Bitboard free,
                                Column* columns) {
    std::size_t kept = 0;
    for (const Bitboard set : sets) {
      const Bitboard image =
          symmetry[0][set & 0xFF] | symmetry[1][(set >> 8) & 0xFF] | symmetry[2][set >> 16];
      columns[kept] = Column(static_cast<std::uint32_t>(Isa::extract(image, free)));
      kept += contains(free, image) ? 1 : 0;
    }
    return kept;
  }

  static void extract(const Word* row, std::span<const Segment> segments, Word* packed) {
    auto* out = reinterpret_cast<std::uint8_t*>(packed);
    Word pending = 0;
    for (const Segment& segment : segments) {
      const Word second = Isa::extract(row[segment.words[1]], segment.masks[1]);
      pending |= (Isa::extract(row[segment.words[0]], segment.masks[0]) | second << segment.first_length)
                 << segment.shift;
      const std::uint8_t whole_bits = segment.whole_bits;
      std::memcpy(out + segment.byte, &pending, sizeof pending);
      pending >>= whole_bits;
    }
    // The last segment's word may stop short of the end of the row's padding.
    if (!segments.empty())
      std::memcpy(out + segments.back().byte + segments.back().whole_bits / 8, &pending, sizeof pending);
  }

  static void deposit(const Word* packed, std::span<const Segment> segments, Word* row) {
    for (const Segment& segment : segments) {
      Word bits = 0;
      std::memcpy(&bits, reinterpret_cast<const std::uint8_t*>(packed) + segment.byte, sizeof bits);
      bits >>= segment.shift;
      row[segment.words[0]] |= Isa::deposit(bits, segment.masks[0]);
      row[segment.words[1]] |= Isa::deposit(bits >> segment.first_length, segment.masks[1]);
    }
  }
};

}  // namespace morris
