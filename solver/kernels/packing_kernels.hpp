// PackingKernels, written once over a way to close and open the gaps between bits.
#pragma once

#include "solver/kernels/prelude.hpp"

namespace morris {

/// Closes and opens gaps by shifts, for processors that lack `pext` and `pdep`, or are slow at them. `Words`
/// is a word or a vector of them. `Isa` only keeps apart the copies that are built for each instruction set.
template <class Isa>
struct ByShifts {
  using Four [[gnu::vector_size(32)]] = Word;

  /// ORs the piece of `words` into `packed`.
  template <class Words>
  static void close(const Words& words, const Packing::Piece& piece, Words& packed) {
    Words bits = words & piece.mask;
    for (int step = 0; step < 6; ++step) {
      const Words moving = bits & closing_moves[piece.low_pieces][step];
      bits ^= moving ^ moving >> bit(step);
    }
    packed |= bits >> piece.skipped << piece.shift;
  }

  /// Spreads the piece's bits of a packed word out to their places in a truth table. Each step copies rather
  /// than moves, and the mask drops what is left behind.
  template <class Words>
  static void open(const Words& packed, const Packing::Piece& piece, Words& words) {
    Words bits = packed >> piece.shift << piece.skipped;
    for (int step = 5; step >= 0; --step)
      bits ^= (bits ^ bits << bit(step)) & closing_moves[piece.low_pieces][step];
    words |= bits & piece.mask;
  }
};

/// Rows go four at a time, which share the reading of the pieces.
template <class Gaps>
class PackingKernelsFor {
 public:
  static constexpr PackingKernels table() { return {extract, deposit}; }

 private:
  using Four = Gaps::Four;

  static void load(const Word* at, std::size_t /*stride*/, Word& word) { word = *at; }
  static void load(const Word* at, std::size_t stride, Four& words) {
    words = Four{at[0], at[stride], at[2 * stride], at[3 * stride]};
  }
  static void store(Word* at, std::size_t /*stride*/, Word word) { *at = word; }
  static void store(Word* at, std::size_t stride, const Four& words) {
    for (std::size_t i = 0; i < 4; ++i) at[i * stride] = words[i];
  }

  template <class Words>
  static void extract_rows(const Word* rows, const Packing& packing, Word* packed) {
    const std::size_t table_words = packing.table_words;
    const std::size_t packed_words = packing.packed_words;
    Words filled{};
    for (const Packing::Piece& piece : packing.pieces) {
      Words words;
      load(rows + piece.word, table_words, words);
      Gaps::close(words, piece, filled);
      if (!piece.ends_word) continue;
      store(packed++, packed_words, filled);
      filled = Words{};
    }
  }

  template <class Words>
  static void deposit_rows(const Word* packed, const Packing& packing, Word* rows) {
    const std::size_t table_words = packing.table_words;
    const std::size_t packed_words = packing.packed_words;
    const Packing::Piece* piece = packing.pieces.data();
    for (std::size_t word = 0; word < packed_words; ++word) {
      Words filled;
      load(packed + word, packed_words, filled);
      do {
        Words words;
        load(rows + piece->word, table_words, words);
        Gaps::open(filled, *piece, words);
        store(rows + piece->word, table_words, words);
      } while (!piece++->ends_word);
    }
  }

  static void extract(const Word* rows, std::size_t count, const Packing& packing, Word* packed) {
    for (std::size_t row = 0; row < count; row += count - row >= 4 ? 4 : 1) {
      (count - row >= 4 ? extract_rows<Four> : extract_rows<Word>)(rows + row * packing.table_words, packing,
                                                                   packed + row * packing.packed_words);
    }
  }

  static void deposit(const Word* packed, std::size_t count, const Packing& packing, Word* rows) {
    for (std::size_t row = 0; row < count; row += count - row >= 4 ? 4 : 1) {
      (count - row >= 4 ? deposit_rows<Four> : deposit_rows<Word>)(packed + row * packing.packed_words,
                                                                   packing, rows + row * packing.table_words);
    }
  }
};

}  // namespace morris
