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
  Column* const columns = columns_.data();
  Candidate* const candidates = candidates_.data();
  std::size_t refuted = 0;
  std::size_t left = 0;
  const auto sort_out = [&](Candidate candidate, bool still_candidate) {
    columns[refuted] = candidate.column;
    candidates[left] = candidate;
    const std::size_t kept = still_candidate ? 1 : 0;
    const std::size_t open = candidate.untried != 0 ? 1 : 0;
    refuted += kept & ~open;
    left += kept & open;
  };
  for (std::size_t i = 0; i < count; ++i) sort_out({columns[i], coverage_.of(columns[i])}, true);
  while (left > 0) {
    for (const auto [column, untried] : std::span(candidates, std::exchange(left, 0))) {
      sort_out({column, untried & (untried - 1)},
               test_bit(wins, column ^ slides[std::countr_zero(untried)].flip));
    }
  }
  return refuted;
}

std::span<const Column> Predecessors::find(std::span<const Column> won, std::span<const Column> others,
                                           std::span<const Term> slides, const Word* wins, int variables) {
  if (const std::size_t most = won.size() * slides.size() + others.size() + 1; most > columns_.size()) {
    columns_.resize(most);
    candidates_.resize(most);
  }
  std::size_t count = std::ranges::copy(others, columns_.begin()).out - columns_.begin();
  for (const Column column : others) __builtin_prefetch(wins + column.bits() / 64);
  for (std::size_t first = 0; first < slides.size() && !won.empty(); first += 64) {
    coverage_.build(group_at(slides, first), variables, true);
    for (const Column column : won) {
      for (Word leading = coverage_.of(column); leading != 0; leading &= leading - 1) {
        columns_[count] = column ^ slides[first + std::countr_zero(leading)].flip;
        // The first slides to be tried are those of the low variables, which stay within a cache line.
        __builtin_prefetch(wins + columns_[count++].bits() / 64);
      }
    }
  }
  for (std::size_t first = 0; first < slides.size() && count > 0; first += 64) {
    coverage_.build(group_at(slides, first), variables, false);
    count = keep_refuted(count, group_at(slides, first), wins);
  }
  return {columns_.data(), count};
}

}  // namespace morris
