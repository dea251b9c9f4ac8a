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
  using Vector = typename Isa::Vector;
  using Flip = typename Isa::Flip;

  static constexpr int inner_variables = Isa::shape.variables;
  static constexpr std::size_t lanes = std::size_t{1} << (inner_variables - 6);

  /// The part of a column that picks a vector, as an offset in words.
  static std::size_t offset(Bitboard variables) { return (variables >> 6) & ~(lanes - 1); }

  /// The next subset of `all`, or 0 after the last.
  static std::size_t next_offset(std::size_t subset, std::size_t all) { return (subset - all) & all; }

  static Vector mask_of(Bitboard ones, Bitboard zeros) {
    const Word in_lanes = word_mask((ones >> 6) & (lanes - 1), (zeros >> 6) & (lanes - 1));
    return Isa::broadcast(word_mask(ones & 63, zeros & 63), static_cast<unsigned>(in_lanes));
  }

  /// Fetches, for columns that hold `lose` and lack `gain`, the bit of the column with the opposite. Within a
  /// word that is a fixed distance away.
  static Flip flip_of(Bitboard lose, Bitboard gain) {
    return Flip(((lose | gain) >> 6) & (lanes - 1), ((gain & 63) - (lose & 63)) & 63);
  }

  static void apply_terms(Word* target, const Word* source, Word invert, int variables,
                          std::span<const Term> terms) {
    const Vector inversion = Isa::broadcast(invert, ~0U);
    for (const Term& term : terms) {
      const Vector mask = mask_of(term.ones, term.zeros);
      const Flip flip = flip_of(term.flip & term.ones, term.flip & term.zeros);
      const std::size_t open = offset(first_points(variables) & ~(term.ones | term.zeros));
      Word* to = target + offset(term.ones);
      const Word* from = source + offset(term.ones ^ term.flip);
      std::size_t at = 0;
      do {
        Isa::store(to + at, Isa::load(to + at) | ((flip(Isa::load(from + at)) ^ inversion) & mask));
      } while ((at = next_offset(at, open)) != 0);
    }
  }

  /// Swaps two variables of the vector.
  static void swap_within(Word* out, const Word* in, Bitboard first, Bitboard second, std::size_t live) {
    const Vector first_only = mask_of(first, second);
    const Vector second_only = mask_of(second, first);
    const Flip to_second = flip_of(first, second);
    const Flip to_first = flip_of(second, first);
    std::size_t at = 0;
    do {
      const Vector v = Isa::load(in + at);
      Isa::store(out + at, (v & ~(first_only | second_only)) | (to_second(v) & first_only) |
                               (to_first(v) & second_only));
    } while ((at = next_offset(at, live)) != 0);
  }

  /// Swaps a variable of the vector with one of the address. A zero variable's upper half is never read.
  static void swap_across(Word* out, const Word* in, Bitboard inner, std::size_t outer, std::size_t live) {
    const Vector upper = mask_of(inner, 0);
    const Flip down = flip_of(inner, 0);
    const Flip up = flip_of(0, inner);
    const std::size_t partner = outer & live;
    std::size_t at = 0;
    do {
      const Vector without = Isa::load(in + at);
      const Vector with = Isa::load(in + at + partner);
      Isa::store(out + at, (without & ~upper) | (down(with) & upper));
      Isa::store(out + at + outer, (up(without) & ~upper) | (with & upper));
    } while ((at = next_offset(at, live & ~outer)) != 0);
  }

  static void or_link(Word* target, const Word* source, Word invert, const LinkPlan& plan, Word* scratch) {
    Bitboard live = first_points(plan.variables) & ~plan.source_zeros;
    for (int i = 0; i < plan.swap_count; ++i) {
      const Bitboard inner = bit(plan.swaps[i].inner);
      const Bitboard outer = bit(plan.swaps[i].outer);
      if (offset(outer) == 0) {
        swap_within(scratch, source, inner, outer, offset(live));
      } else {
        swap_across(scratch, source, inner, offset(outer), offset(live));
      }
      if (contains(live, inner) != contains(live, outer)) live ^= inner | outer;
      source = scratch;
    }

    // Counting up sets one bit and clears all below it, which moves the source by a step that depends on that
    // bit alone.
    const Bitboard outer = first_points(plan.variables) & ~first_points(inner_variables) & ~plan.target_zeros;
    std::array<std::size_t, max_points> steps;  // NOLINT(*-member-init): only those set below are read
    std::size_t below = 0;
    for (const Point variable : Points(outer)) {
      below |= offset(bit(plan.place_of[variable]));
      steps[variable - 6] = below;
    }
    const typename Isa::Reorder reorder(plan.place_of.data());
    const Vector inversion = Isa::broadcast(invert, ~0U);
    const Vector mask = mask_of(0, plan.target_zeros);
    for (std::size_t to = 0, from = 0;; from ^= steps[std::countr_zero(to)]) {
      Isa::store(target + to,
                 Isa::load(target + to) | ((reorder(Isa::load(source + from)) ^ inversion) & mask));
      if ((to = next_offset(to, offset(outer))) == 0) break;
    }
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
  static std::size_t list_columns(const Word* row, std::size_t words, Bitboard* columns) {
    Bitboard* end = columns;
    for (std::size_t first = 0; first < words; first += 64) {
      Word occupied = 0;
      for (std::size_t at = 0; at < std::min<std::size_t>(64, words); at += lanes) {
        occupied |= Word{Isa::occupied_lanes(Isa::load(row + first + at))} << at;
      }
      for (; occupied != 0; occupied &= occupied - 1) {
        const std::size_t word = first + std::countr_zero(occupied);
        Isa::list_word(row[word], static_cast<Bitboard>(64 * word), end);
        end += Isa::count(row[word]);
      }
    }
    return end - columns;
  }

  static void to_points(std::span<Bitboard> columns, Bitboard free) {
    for (Bitboard& column : columns) column = static_cast<Bitboard>(Isa::deposit(column, free));
  }

  static std::size_t to_columns(std::span<const Bitboard> sets, const SymmetryTable& symmetry, Bitboard free,
                                Bitboard* columns) {
    std::size_t kept = 0;
    for (const Bitboard set : sets) {
      const Bitboard image =
          symmetry[0][set & 0xFF] | symmetry[1][(set >> 8) & 0xFF] | symmetry[2][set >> 16];
      columns[kept] = static_cast<Bitboard>(Isa::extract(image, free));
      kept += contains(free, image) ? 1 : 0;
    }
    return kept;
  }

  // A strand has at most 20 bits, so with the 7 left over from the last it always fits in one unaligned word.
  static void extract(const Word* row, std::span<const Strand> strands, Word* packed) {
    auto* out = reinterpret_cast<std::uint8_t*>(packed);
    Word pending = 0;
    unsigned filled = 0;
    for (const Strand& strand : strands) {
      pending |= Isa::extract(row[strand.word], strand.mask) << filled;
      filled += strand.length;
      std::memcpy(out, &pending, sizeof pending);
      out += filled / 8;
      pending >>= filled & ~7U;
      filled &= 7;
    }
    std::memcpy(out, &pending, sizeof pending);
  }

  static void deposit(const Word* packed, std::span<const Strand> strands, Word* row) {
    std::size_t position = 0;
    for (const Strand& strand : strands) {
      Word bits = 0;
      std::memcpy(&bits, reinterpret_cast<const std::uint8_t*>(packed) + position / 8, sizeof bits);
      row[strand.word] |= Isa::deposit(bits >> position % 8, strand.mask);
      position += strand.length;
    }
  }
};

}  // namespace morris
