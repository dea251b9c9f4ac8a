// The operators on rows, in which a solve spends its time. Each instruction set has its own build of them.
//
// A row has one *variable* for each point that the winner leaves free, in the order of the points, and a
// column is the set of variables on which the loser stands. A row of bits is a truth table: bit x belongs to
// column x, for every number of pieces at once. A row of depths holds the columns of one size only,
// ascending.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "solver/kernels/link_plan.hpp"
#include "solver/kernels/lookahead.hpp"
#include "solver/kernels/packing.hpp"
#include "solver/kernels/route.hpp"

namespace morris {

using Word = std::uint64_t;
inline constexpr Word all_bits = ~Word{0};

inline bool test_bit(const Word* row, Column x) { return (row[x.bits() / 64] >> x.bits() % 64 & 1) != 0; }
inline void set_bit(Word* row, Column x) { row[x.bits() / 64] |= Word{1} << x.bits() % 64; }
inline void clear_bit(Word* row, Column x) { row[x.bits() / 64] &= ~(Word{1} << x.bits() % 64); }

/// The variables of a row's truth table, which is never smaller than the widest vector. Columns that hold a
/// spare variable contain nothing of use.
constexpr int padded_variables(int variables) {
  return variables < max_vector_variables ? max_vector_variables : variables;
}
constexpr std::size_t truth_table_words(int variables) {
  return std::size_t{1} << (padded_variables(variables) - 6);
}

/// Kernels work in whole vectors, so any buffer but a truth table needs this many spare elements at its end.
inline constexpr std::size_t slack = 128;

/// The columns that hold all of `ones` and none of `zeros`, each paired with the column that differs by
/// `flip`, a subset of the two. One term is one move of the loser, in every column that allows it.
struct Term {
  Column ones{};
  Column zeros{};
  Column flip{};

  [[nodiscard]] constexpr bool covers(Column column) const { return (column & (ones | zeros)) == ones; }
};

/// One symmetry, as the image of each byte of a set.
using SymmetryTable = std::array<std::array<Bitboard, 256>, 3>;

struct BitKernels {
  VectorShape shape;

  /// For each column x of each term: target[x] |= source[x ^ flip] ^ invert.
  void (*apply_terms)(Word* target, const Word* source, Word invert, int variables,
                      std::span<const Term> terms, TablePrefetcher& ahead);
  /// ORs `source ^ invert` into `target`, with its variables renamed. `scratch` has twice the words of the
  /// longer row.
  void (*or_link)(Word* target, const Word* source, Word invert, const LinkPlan& plan, Word* scratch,
                  TablePrefetcher& ahead);
  /// Sets the bits of `table` that `row` has, or with `invert` clears those that `row` lacks. Leaves in `row`
  /// the bits that changed, and returns their number.
  std::size_t (*absorb)(Word* table, Word* row, Word invert, std::size_t words);
  /// Writes the set columns, ascending, and returns their number.
  std::size_t (*list_columns)(const Word* row, std::size_t words, Column* columns);
  /// Turns the images of sets of points into columns of the row that stands on `winner`, drops those that
  /// meet it, and returns how many are left. A null `symmetry` is the identity.
  std::size_t (*to_columns)(std::span<const Bitboard> sets, const SymmetryTable* symmetry, Bitboard winner,
                            Column* columns);
};

/// Converts between truth tables and the rows of a file. Each kernel takes `count` consecutive rows.
struct PackingKernels {
  /// Copies the columns of one size out of truth tables, padded with zeros to whole words.
  void (*extract)(const Word* rows, std::size_t count, const Packing& packing, Word* packed);
  /// ORs packed rows, which hold the columns of one size, into truth tables.
  void (*deposit)(const Word* packed, std::size_t count, const Packing& packing, Word* rows);
};

/// The depth of a position that is not won. As the greatest depth, it loses every minimum and wins every
/// maximum.
template <class Depth>
inline constexpr Depth not_won = std::numeric_limits<Depth>::max();

/// The winner keeps the least depth, and the loser the greatest.
enum class Extreme : std::uint8_t { least, greatest };

/// The elements that a vector shuffle needs for a run over `low_variables`. The longest run has C(8, 4) = 70.
constexpr int run_width(int low_variables) { return low_variables <= 5 ? 16 : 16 << (low_variables - 5); }

/// The columns that differ only in their low variables, which lie side by side.
struct Run {
  /// Where the run starts in the source row.
  std::uint32_t from = 0;
  /// Where the run's part of `Reordering::places` starts.
  std::uint16_t places = 0;
  std::uint16_t length = 0;
};

/// How a symmetry reorders a row of depths. It keeps low and high points apart, so it maps runs to runs.
struct Reordering {
  /// The source's runs, in the order of the target's columns.
  std::span<const Run> runs;
  /// Where each column lies in the source's run: `width` bytes for each number of low pieces.
  const std::uint8_t* places = nullptr;
  int width = 0;
};

/// One word of a mask over a row of depths. A whole mask is a list of its words that are not empty.
struct MaskWord {
  std::size_t first = 0;
  Word bits = 0;
};

template <class Depth>
struct DepthKernels {
  /// Gives each column at the end of the route the better of its depth and the source's.
  void (*follow)(Extreme keep, Depth* target, const Depth* source, const Route& route, RowPrefetcher& ahead);
  /// Writes the runs one after another.
  void (*reorder)(Depth* out, const Depth* source, const Reordering& order, RowPrefetcher& ahead);
  /// Copies the columns under `mask`.
  void (*copy)(std::span<const MaskWord> mask, const Depth* from, Depth* to);
  /// Sets a bit for each of the `columns` that has `depth`, and pads them with zeros to whole words.
  void (*compare)(const Depth* row, std::size_t columns, Depth depth, Word* bits);
  /// Adds `more` to the columns under `bits`, wrapping round.
  void (*raise)(std::span<const Word> bits, Depth more, Depth* row);
  /// Splits a row into a bit per column and the depths of the won columns. Returns their number.
  std::size_t (*pack)(const Depth* row, std::size_t columns, Word* bits, Depth* depths);
  /// Makes a row from the bits and the depths that `pack` gives, and returns the number of depths. Writes
  /// whole words' worth of columns.
  std::size_t (*unpack)(std::span<const Word> bits, const Depth* depths, Depth* row);
  /// Makes the columns under `bits` not won.
  void (*erase)(std::span<const Word> bits, Depth* row);
  /// Writes those of the row's `columns` whose depth is `due`, and returns their number. Lowers `next`, which
  /// is greater, to the least depth above `due`.
  std::size_t (*list_due)(const Depth* row, std::span<const Column> columns, Depth due, Depth& next,
                          Column* out);
};

struct Kernels {
  std::string_view name;
  BitKernels bits;
  PackingKernels packing;
  DepthKernels<std::uint8_t> narrow;
  /// The kernels for depths that outgrow a byte. No built-in game has such depths, so every instruction set
  /// uses the portable kernels here.
  DepthKernels<std::uint16_t> wide;

  template <class Depth>
  [[nodiscard]] const DepthKernels<Depth>& depths() const {
    if constexpr (sizeof(Depth) == 1) {
      return narrow;
    } else {
      return wide;
    }
  }
};

const Kernels& portable_kernels();
/// Null where the processor, or the build, lacks the instructions.
const Kernels* avx2_kernels();
const Kernels* avx2_kernels_without_pext();
const Kernels* avx512_kernels();
const Kernels* neon_kernels();

struct KernelSet {
  std::string_view name;
  /// Null where the processor, or the build, lacks the instructions.
  const Kernels* kernels = nullptr;
};

/// Every instruction set's kernels, fastest first.
std::vector<KernelSet> kernel_sets();
/// The fastest kernels, or those that $MORRIS_KERNELS names. Throws InputError if the named ones are not
/// available.
const Kernels& choose_kernels();

}  // namespace morris
