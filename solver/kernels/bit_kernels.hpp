// BitKernels, written once over an instruction set. See portable.cpp for what one must supply.
#pragma once

#include "solver/kernels/prelude.hpp"

namespace morris {

template <class Vector>
struct NoFlip {
  Vector operator()(Vector v) const { return v; }
  [[nodiscard]] Vector back(Vector v) const { return v; }
};

/// Exchanges the columns of `lower` that `flip` fetches with those of `upper` under `mask`. The two may be
/// the same vector.
template <class Flip, class Vector>
struct ExchangeBy {
  Flip flip;
  Vector mask;

  void operator()(Vector& lower, Vector& upper) const {
    const Vector differences = (flip(lower) ^ upper) & mask;
    upper ^= differences;
    lower ^= flip.back(differences);
  }
};

template <class Isa>
class BitKernelsFor {
 public:
  static constexpr BitKernels table() {
    return {Isa::shape, apply_terms, or_link, absorb, list_columns, to_columns};
  }

 private:
  using Vector = Isa::Vector;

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

  /// Removes the lowest variable from `offsets` and returns it, or returns zero if there is none.
  static std::size_t take_lowest(std::size_t& offsets) {
    const std::size_t lowest = offsets & (~offsets + 1);
    offsets ^= lowest;
    return lowest;
  }

  /// The places that differ in two variables of the address. Loops take all four in a turn, since counting
  /// would otherwise cost as much as the work. In a row with too few variables, some are the same.
  template <class Element>
  static std::array<Element*, 4> corners(Element* row, std::size_t first, std::size_t second) {
    return {row, row + first, row + second, row + first + second};
  }

  template <bool inverts, class Flip>
  [[gnu::noinline]] static void apply_term(Word* target, const Word* source, std::size_t open,
                                           const Flip flip, const Vector mask, TablePrefetcher& table_ahead) {
    const std::size_t first = take_lowest(open);
    const std::size_t second = take_lowest(open);
    const auto to = corners(target, first, second);
    const auto from = corners(source, first, second);
    table_ahead.fetch_two_lines();
    table_ahead.fetch_two_lines();
    std::size_t at = 0;
    do {
      for (std::size_t i = 0; i < to.size(); ++i) {
        const Vector fetched = flip(Isa::load(from[i] + at));
        Isa::store(to[i] + at, Isa::load(to[i] + at) | ((inverts ? ~fetched : fetched) & mask));
      }
    } while ((at = next_offset(at, open)) != 0);
  }

  static void apply_terms(Word* target, const Word* source, Word invert, int variables,
                          std::span<const Term> terms, TablePrefetcher& ahead) {
    for (std::size_t next = 0; next < terms.size();) {
      const Term term = terms[next++];
      Vector mask = mask_of(term.ones, term.zeros);
      // The terms of one move share a pass if they differ only within the vector.
      for (; next < terms.size() && terms[next].flip == term.flip; ++next) {
        const Column difference = (terms[next].ones ^ term.ones) | (terms[next].zeros ^ term.zeros);
        if (offset(difference) != 0 || difference.meets(term.flip)) break;
        mask |= mask_of(terms[next].ones, terms[next].zeros);
      }
      const std::size_t open = offset(Column::below(variables) & ~(term.ones | term.zeros));
      Word* to = target + offset(term.ones);
      const Word* from = source + offset(term.ones ^ term.flip);
      Isa::with_flip(term.flip & term.ones, term.flip & term.zeros, [&](const auto& flip) {
        invert != 0 ? apply_term<true>(to, from, open, flip, mask, ahead)
                    : apply_term<false>(to, from, open, flip, mask, ahead);
      });
    }
  }

  /// Swaps two variables of the vector. `in` may be `out`, so both vectors are read before either is written.
  template <class Flip>
  [[gnu::noinline]] static void swap_within(Word* out, const Word* in, std::size_t live,
                                            const ExchangeBy<Flip, Vector> exchange) {
    const std::size_t step = take_lowest(live);
    std::size_t at = 0;
    do {
      Vector first = Isa::load(in + at);
      Vector second = Isa::load(in + step + at);
      exchange(first, first);
      exchange(second, second);
      Isa::store(out + at, first);
      Isa::store(out + step + at, second);
    } while ((at = next_offset(at, live)) != 0);
  }

  /// Swaps a variable of the vector with `outer`. If that is not `live`, its upper half is never read.
  template <class Exchange>
  [[gnu::noinline]] static void swap_across(Word* out, const Word* in, std::size_t live, std::size_t outer,
                                            const Exchange exchange, TablePrefetcher& table_ahead) {
    const Word* const in_upper = in + (outer & live);
    live &= ~outer;
    const std::size_t step = take_lowest(live);
    TablePrefetcher ahead = table_ahead;
    std::size_t at = 0;
    do {
      std::array<Vector, 4> v = {Isa::load(in + at), Isa::load(in_upper + at), Isa::load(in + step + at),
                                 Isa::load(in_upper + step + at)};
      exchange(v[0], v[1]);
      exchange(v[2], v[3]);
      for (std::size_t i = 0; Word* const to : corners(out, outer, step)) Isa::store(to + at, v[i++]);
      ahead.fetch_two_lines();
    } while ((at = next_offset(at, live)) != 0);
    table_ahead = ahead;
  }

  static void swap(Word* out, const Word* in, LinkPlan::Swap variables, Column live, TablePrefetcher& ahead) {
    const Column inner = Column::of(variables.inner);
    const Column outer = Column::of(variables.outer);
    if (offset(outer) == 0) {
      Isa::with_flip(outer, inner, [&]<class Flip>(const Flip& flip) {
        swap_within<Flip>(out, in, offset(live), {flip, mask_of(outer, inner)});
      });
    } else {
      Isa::with_exchange(inner, mask_of({}, inner), [&](const auto& exchange) {
        swap_across(out, in, offset(live), offset(outer), exchange, ahead);
      });
    }
  }

  /// The last pass of a link: it orders the variables within each class, and ORs into the target.
  struct Finish {
    /// `visited` are the target's variables that the pass counts through. The lowest `unrolled` make corners.
    Finish(const LinkPlan& plan, Word invert, Column visited, std::size_t unrolled)
        : inversion(Isa::broadcast(invert, ~0U)), mask(mask_of({}, plan.target_zeros)) {
      // Counting up sets one bit and clears all below it, so the source's step depends on that bit alone.
      std::size_t below = 0;
      for (std::size_t i = 0; const int variable : visited) {
        const std::size_t own = offset(Column::of(variable));
        const std::size_t place = offset(Column::of(plan.place_of[variable]));
        if (i < unrolled) {
          to[i] = own;
          from[i++] = place;
        } else {
          counted |= own;
          steps[variable - 6] = static_cast<std::uint32_t>(below |= place);
        }
      }
    }

    /// Calls `step(to, from)` with the offsets of each turn.
    template <class Step>
    [[gnu::always_inline]] void for_each(TablePrefetcher& table_ahead, Step&& step) const {
      TablePrefetcher ahead = table_ahead;
      const std::size_t all = counted;
      for (std::size_t at = 0, source_at = 0;; source_at ^= steps[std::countr_zero(at)]) {
        step(at, source_at);
        ahead.fetch_two_lines();
        at = next_offset(at, all);
        if (at == 0) break;
      }
      table_ahead = ahead;
    }

    Vector inversion;
    Vector mask;
    std::array<std::size_t, 2> to{};
    std::array<std::size_t, 2> from{};
    std::size_t counted = 0;
    std::array<std::uint32_t, max_points - 6> steps;  // NOLINT(*-member-init): only those counted are read
  };

  static void merge(Word* target, Vector v, Vector inversion, Vector mask) {
    Isa::store(target, Isa::load(target) | ((v ^ inversion) & mask));
  }

  template <class Reorder>
  [[gnu::noinline]] static void finish_alone(Word* target, const Word* source, const Finish& finish,
                                             const Reorder reorder, TablePrefetcher& ahead) {
    const auto to = corners(target, finish.to[0], finish.to[1]);
    const auto from = corners(source, finish.from[0], finish.from[1]);
    finish.for_each(
        ahead, [&, inversion = finish.inversion, mask = finish.mask](std::size_t at, std::size_t source_at) {
          for (std::size_t i = 0; i < to.size(); ++i)
            merge(to[i] + at, reorder(Isa::load(from[i] + source_at)), inversion, mask);
        });
  }

  /// `partner` leads to the upper half of the source, and `leaving` to that of the target, if it has one.
  template <class Exchange, class Reorder>
  [[gnu::noinline]] static void finish_swapping(Word* target, const Word* source, std::size_t partner,
                                                std::size_t leaving, const Finish& finish,
                                                const Exchange exchange, const Reorder reorder,
                                                TablePrefetcher& ahead) {
    const auto to = corners(target, leaving, finish.to[0]);
    const auto from = corners(source, partner, finish.from[0]);
    const auto run = [&](auto has_upper) {
      finish.for_each(ahead, [&, inversion = finish.inversion, mask = finish.mask](std::size_t at,
                                                                                   std::size_t source_at) {
        for (std::size_t i = 0; i < to.size(); i += 2) {
          Vector lower = Isa::load(from[i] + source_at);
          Vector upper = Isa::load(from[i + 1] + source_at);
          exchange(lower, upper);
          merge(to[i] + at, reorder(lower), inversion, mask);
          if (has_upper) merge(to[i + 1] + at, reorder(upper), inversion, mask);
        }
      });
    };
    leaving != 0 ? run(std::true_type()) : run(std::false_type());
  }

  // Each pass over a long row goes out to the second-level cache, so a last swap with the address rides with
  // the finish.
  static void or_link(Word* target, const Word* source, Word invert, const LinkPlan& plan, Word* scratch,
                      TablePrefetcher& ahead) {
    Column live = Column::below(plan.variables) & ~plan.source_zeros;
    const LinkPlan::Swap last = plan.swap_count > 0 ? plan.swaps[plan.swap_count - 1] : LinkPlan::Swap();
    const std::size_t outer = offset(Column::of(last.outer));
    for (int i = 0; i < plan.swap_count - (outer != 0 ? 1 : 0); ++i) {
      swap(scratch, source, plan.swaps[i], live, ahead);
      const Column both = Column::of(plan.swaps[i].inner) | Column::of(plan.swaps[i].outer);
      if (live.meets(both) && !live.has_all(both)) live ^= both;
      source = scratch;
    }

    const Column visited =
        Column::below(plan.variables) & ~Column::below(inner_variables) & ~plan.target_zeros;
    if (outer == 0) {
      const Finish finish(plan, invert, visited, 2);
      return Isa::with_reorder(plan.place_of.data(), {}, [&](const auto& reorder) {
        finish_alone(target, source, finish, reorder, ahead);
      });
    }
    Column leaving{};
    for (const int variable : visited)
      leaving |= plan.place_of[variable] == last.outer ? Column::of(variable) : Column{};
    const Finish finish(plan, invert, visited & ~leaving, 1);
    const std::size_t partner = outer & offset(live);
    const Column inner = Column::of(last.inner);
    Isa::with_exchange(inner, mask_of({}, inner), [&](const auto& exchange) {
      Isa::with_reorder(plan.place_of.data(), partner == 0 ? inner : Column{}, [&](const auto& reorder) {
        finish_swapping(target, source, partner, offset(leaving), finish, exchange, reorder, ahead);
      });
    });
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

  static std::size_t to_columns(std::span<const Bitboard> sets, const SymmetryTable* symmetry,
                                Bitboard winner, Column* columns) {
    std::size_t kept = 0;
    const auto keep_free = [&](Bitboard set) {
      columns[kept] = Column(set);
      kept += (set & winner) == 0 ? 1 : 0;
    };
    if (symmetry == nullptr) {
      for (const Bitboard set : sets) keep_free(set);
    } else {
      for (const Bitboard set : sets)
        keep_free((*symmetry)[0][set & 0xFF] | (*symmetry)[1][(set >> 8) & 0xFF] | (*symmetry)[2][set >> 16]);
    }
    // This does what `to_column` does, for a vector of sets at once.
    using Sets [[gnu::vector_size(32)]] = Bitboard;
    const int gaps = Isa::count(winner);
    for (std::size_t first = 0; first < kept; first += sizeof(Sets) / sizeof(Bitboard)) {
      Sets closed;
      std::memcpy(&closed, columns + first, sizeof closed);
      for (Bitboard left = winner; left != 0; left &= left - 1) closed += closed & (left ^ (left - 1));
      closed >>= gaps;
      std::memcpy(static_cast<void*>(columns + first), &closed, sizeof closed);
    }
    return kept;
  }
};

}  // namespace morris
