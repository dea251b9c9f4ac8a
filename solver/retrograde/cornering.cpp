#include "solver/retrograde/cornering.hpp"

#include <algorithm>
#include <utility>

namespace morris {
namespace {

std::span<const Term> group_at(std::span<const Term> terms, std::size_t first) {
  return terms.subspan(first, std::min<std::size_t>(64, terms.size() - first));
}

}  // namespace

void Cornering::Coverage::build(std::span<const Term> terms, int variables, bool flipped) {
  // By variable and its value: the terms that this rules out.
  std::array<std::array<Word, 2>, max_points> ruled_out{};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Bitboard zeros = terms[i].zeros ^ (flipped ? terms[i].flip : 0);
    for (const Point variable : Points(terms[i].ones | terms[i].zeros))
      ruled_out[variable][zeros >> variable & 1] |= Word{1} << i;
  }
  for (auto& table : tables_) table[0] = all_bits >> (64 - terms.size());
  for (int variable = 0; variable < variables; ++variable) {
    auto& table = tables_[variable / 6];
    const std::size_t filled = bit(variable % 6);
    for (std::size_t set = 0; set < filled; ++set) table[filled + set] = table[set] & ~ruled_out[variable][1];
    for (std::size_t set = 0; set < filled; ++set) table[set] &= ~ruled_out[variable][0];
  }
}

std::size_t Cornering::keep_cornered(std::size_t count, std::span<const Term> slides, const Word* wins) {
  Bitboard* const columns = columns_.data();
  Suspect* const suspects = suspects_.data();
  std::size_t cornered = 0;
  std::size_t left = 0;
  const auto sort_out = [&](Suspect suspect, bool still_suspect) {
    columns[cornered] = suspect.column;
    suspects[left] = suspect;
    const std::size_t kept = still_suspect ? 1 : 0;
    const std::size_t open = suspect.untried != 0 ? 1 : 0;
    cornered += kept & ~open;
    left += kept & open;
  };
  for (std::size_t i = 0; i < count; ++i) sort_out({columns[i], coverage_.of(columns[i])}, true);
  while (left > 0) {
    for (const auto [column, untried] : std::span(suspects, std::exchange(left, 0))) {
      sort_out({column, untried & (untried - 1)},
               test_bit(wins, column ^ slides[std::countr_zero(untried)].flip));
    }
  }
  return cornered;
}

std::span<const Bitboard> Cornering::find(std::span<const Bitboard> won, std::span<const Term> slides,
                                          const Word* wins, int variables) {
  if (const std::size_t most = won.size() * slides.size() + 1; most > columns_.size()) {
    columns_.resize(most);
    suspects_.resize(most);
  }
  std::size_t count = 0;
  for (std::size_t first = 0; first < slides.size(); first += 64) {
    coverage_.build(group_at(slides, first), variables, true);
    for (const Bitboard column : won) {
      for (Word leading = coverage_.of(column); leading != 0; leading &= leading - 1) {
        columns_[count] = column ^ slides[first + std::countr_zero(leading)].flip;
        // The first slides to be tried are those of the low variables, which stay within a cache line.
        __builtin_prefetch(wins + columns_[count++] / 64);
      }
    }
  }
  for (std::size_t first = 0; first < slides.size() && count > 0; first += 64) {
    coverage_.build(group_at(slides, first), variables, false);
    count = keep_cornered(count, group_at(slides, first), wins);
  }
  return {columns_.data(), count};
}

}  // namespace morris
