#include "solver/retrograde/run_links.hpp"

#include <algorithm>

namespace morris {
namespace {

/// table[set] is the OR of the members of the set.
void fill_unions(std::uint64_t* table, std::span<const std::uint64_t> members) {
  table[0] = 0;
  std::size_t filled = 1;
  for (const std::uint64_t member : members) {
    for (std::size_t set = 0; set < filled; ++set) table[filled + set] = table[set] | member;
    filled *= 2;
  }
}

}  // namespace

HighSets::HighSets(const Board& board, int most_variables, int largest_size) {
  // Neighbouring runs overlap within a vector, and a load that overlaps a recent store stalls. So the sets
  // are dealt out from several places in turn.
  constexpr std::size_t streams = 8;
  for (int variables = 0; variables <= std::min(most_variables, board.size() - board.low_points());
       ++variables) {
    for (int size = 0; size <= std::min(variables, largest_size); ++size) {
      std::vector<Bitboard> ascending;
      for_each_subset(variables, size, [&](Bitboard set) { ascending.push_back(set); });
      const std::size_t stride = (ascending.size() + streams - 1) / streams;
      for (std::size_t first = 0; first < stride; ++first) {
        for (std::size_t i = first; i < ascending.size(); i += stride)
          sets_[variables][size].push_back(ascending[i]);
      }
    }
  }
}

const RunLinks::Shuffles& RunLinks::shuffles_for(const Renaming& renaming, int target_low, int source_low) {
  std::uint64_t key = 16 + source_low;
  for (int variable = 0; variable < target_low; ++variable)
    key = key << 4 | (renaming.source_of[variable] & 15U);
  const auto [entry, is_new] = shuffles_.try_emplace(key);
  Shuffles& shuffles = entry->second;
  if (!is_new) return shuffles;

  Bitboard shared = 0;
  for (int variable = 0; variable < target_low; ++variable) {
    shared |= renaming.source_of[variable] != Renaming::absent ? bit(variable) : 0;
  }
  shuffles.shared_variables = count(shared);
  for (int size = 0; size <= shuffles.shared_variables; ++size) {
    const std::size_t start = shuffles.places.size();
    shuffles.starts[size] = static_cast<std::uint16_t>(start);
    for_each_subset(target_low, size, [&](Bitboard set) {
      Bitboard image = 0;
      for (const Point variable : Points(set & shared)) image |= bit(renaming.source_of[variable]);
      shuffles.places.push_back(contains(shared, set) ? subset_rank(image) : no_source);
    });
    const std::size_t longer = binomial(std::max(target_low, source_low), size);
    shuffles.places.resize(start + (longer <= 16 ? 16 : (longer + 63) / 64 * 64), no_source);
  }
  return shuffles;
}

RunLink RunLinks::describe(const Row& row, const Link& link, int size, const Columns& target,
                           const Columns& source) {
  const Renaming renaming = row.renaming(link);
  const int target_low = count(row.free() & low_points_);
  const int source_low = count(row.free_after(link) & low_points_);

  std::array<std::uint64_t, max_points> shared{};
  int shared_count = 0;
  for (int variable = target_low; variable < renaming.target_variables; ++variable) {
    const int place = renaming.source_of[variable];
    if (place != Renaming::absent)
      shared[shared_count++] = std::uint64_t{bit(variable - target_low)} << 32 | bit(place - source_low);
  }
  const int split = shared_count / 2;
  fill_unions(lower_.data(), std::span(shared).first(split));
  fill_unions(upper_.data(), std::span(shared).first(shared_count).subspan(split));

  const Shuffles& shuffles = shuffles_for(renaming, target_low, source_low);
  std::size_t groups = 0;
  std::size_t runs = 0;
  for (int low = std::max(0, size - shared_count); low <= std::min(size, shuffles.shared_variables); ++low) {
    groups_[groups] = {highs_.of(shared_count, size - low), &shuffles.places[shuffles.starts[low]],
                       static_cast<int>(binomial(target_low, low)),
                       static_cast<int>(binomial(source_low, low))};
    runs += groups_[groups++].highs.size();
  }
  return {.groups = {groups_.data(), groups},
          .lower = lower_.data(),
          .upper = upper_.data(),
          .split = split,
          .source_starts = source.run_starts(source_low),
          .target_starts = target.run_starts(target_low),
          .fetch_step = runs == 0 ? 0 : source.count() / runs + 1};
}

}  // namespace morris
