#include "solver/retrograde/sweep/predecessors.hpp"

#include <algorithm>
#include <utility>

namespace morris {
namespace {

std::span<const Term> group_at(std::span<const Term> terms, std::size_t first) {
  return terms.subspan(first, std::min<std::size_t>(64, terms.size() - first));
}

using BitMatrix = std::array<Word, 64>;

/// Transposes the matrix: swaps the two off-diagonal quarters of each square of twice that side, and then
/// those within them.
template <int side = 32>
void transpose_bits(BitMatrix& rows) {
  constexpr Word low_columns = all_bits / ((Word{1} << side) + 1);
  for (int first = 0; first < 64; first += 2 * side) {
    for (int row = first; row < first + side; ++row) {
      const Word differences = (rows[row] >> side ^ rows[row + side]) & low_columns;
      rows[row] ^= differences << side;
      rows[row + side] ^= differences;
    }
  }
  if constexpr (side > 1) transpose_bits<side / 2>(rows);
}

}  // namespace

// The transpose lists the terms that need each variable set, or clear, without a loop that would be
// mispredicted.
void Predecessors::Coverage::build(std::span<const Term> terms, int variables, bool flipped) {
  BitMatrix needs{};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Column flip = flipped ? terms[i].flip : Column{};
    needs[i] = (terms[i].ones ^ flip).bits() | Word{(terms[i].zeros ^ flip).bits()} << 32;
  }
  transpose_bits(needs);
  for (auto& table : tables_) table[0] = all_bits >> (64 - terms.size());
  for (int variable = 0; variable < variables; ++variable) {
    auto& table = tables_[variable / 6];
    const std::size_t filled = bit(variable % 6);
    for (std::size_t set = 0; set < filled; ++set) table[filled + set] = table[set] & ~needs[32 + variable];
    for (std::size_t set = 0; set < filled; ++set) table[set] &= ~needs[variable];
  }
}

std::size_t Predecessors::keep_refuted(std::size_t count, std::span<const Term> slides, const Word* wins) {
  Column* refuted = columns_.data();
  Candidate* const candidates = candidates_.data();
  Candidate* end = candidates;
  const auto try_next = [&](Column column, Word untried) {
    if (untried == 0) [[unlikely]] {
      *refuted++ = column;
      return;
    }
    *end = {column, untried & (untried - 1)};
    end += test_bit(wins, column ^ slides[std::countr_zero(untried)].flip) ? 1 : 0;
  };
  for (const Column column : std::span(columns_).first(count)) try_next(column, coverage_.of(column));
  while (end != candidates) {
    for (const auto [column, untried] : std::span(candidates, std::exchange(end, candidates)))
      try_next(column, untried);
  }
  return refuted - columns_.data();
}

std::span<const Column> Predecessors::find(std::span<const Column> won, std::span<const Column> others,
                                           std::span<const Term> slides, const Word* wins, int variables) {
  if (const std::size_t most = won.size() * slides.size() + others.size() + 1; most > columns_.size()) {
    columns_.resize(most);
    candidates_.resize(most);
  }
  Column* end = std::ranges::copy(others, columns_.data()).out;
  for (const Column column : others) __builtin_prefetch(wins + column.bits() / 64);
  for (std::size_t first = 0; first < slides.size() && !won.empty(); first += 64) {
    coverage_.build(group_at(slides, first), variables, true);
    for (const Column column : won) {
      for (Word leading = coverage_.of(column); leading != 0; leading &= leading - 1) {
        const Column before = *end++ = column ^ slides[first + std::countr_zero(leading)].flip;
        // The first slides to be tried are those of the low variables, which stay within a cache line.
        __builtin_prefetch(wins + before.bits() / 64);
      }
    }
  }
  auto count = static_cast<std::size_t>(end - columns_.data());
  for (std::size_t first = 0; first < slides.size() && count > 0; first += 64) {
    coverage_.build(group_at(slides, first), variables, false);
    count = keep_refuted(count, group_at(slides, first), wins);
  }
  return {columns_.data(), count};
}

}  // namespace morris
