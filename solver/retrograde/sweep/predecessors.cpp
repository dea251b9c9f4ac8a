#include "solver/retrograde/sweep/predecessors.hpp"

#include <algorithm>
#include <utility>

namespace morris {
namespace {

std::span<const Term> group_at(std::span<const Term> terms, std::size_t first) {
  return terms.subspan(first, std::min<std::size_t>(64, terms.size() - first));
}

}  // namespace

void Predecessors::Coverage::build(std::span<const Term> terms, int variables, bool flipped) {
  // By variable and its value: the terms that this rules out.
  std::array<std::array<Word, 2>, max_points> ruled_out{};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Column zeros = terms[i].zeros ^ (flipped ? terms[i].flip : Column{});
    for (const int variable : terms[i].ones | terms[i].zeros)
      ruled_out[variable][zeros.has(variable) ? 1 : 0] |= Word{1} << i;
  }
  for (auto& table : tables_) table[0] = all_bits >> (64 - terms.size());
  for (int variable = 0; variable < variables; ++variable) {
    auto& table = tables_[variable / 6];
    const std::size_t filled = bit(variable % 6);
    for (std::size_t set = 0; set < filled; ++set) table[filled + set] = table[set] & ~ruled_out[variable][1];
    for (std::size_t set = 0; set < filled; ++set) table[set] &= ~ruled_out[variable][0];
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
