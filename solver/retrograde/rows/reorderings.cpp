#include "solver/retrograde/rows/reorderings.hpp"

namespace morris {
namespace {

/// table[set] is the OR of the members of the set, shifted down.
void fill_unions(Column* table, std::span<const Column> members, int shift) {
  table[0] = {};
  std::size_t filled = 1;
  for (const Column member : members) {
    for (std::size_t set = 0; set < filled; ++set)
      table[filled + set] = table[set] | Column(member.bits() >> shift);
    filled *= 2;
  }
}

}  // namespace

const std::uint8_t* Reorderings::places_for(std::span<const Column> low_variables, int source_low) {
  std::uint64_t key = 16 + source_low;
  for (const Column variable : low_variables) key = key << 4 | variable.least();
  std::vector<std::uint8_t>& places = places_[key];
  if (!places.empty()) return places.data();

  const std::size_t width = run_width(source_low);
  std::array<Column, bit(max_low_points)> images{};
  fill_unions(images.data(), low_variables, 0);
  places.resize(width * (low_variables.size() + 1));
  for (std::uint32_t set = 0; set < bit(static_cast<int>(low_variables.size())); ++set) {
    places[width * count(set) + subset_rank(set)] = static_cast<std::uint8_t>(column_number(images[set]));
  }
  return places.data();
}

Reordering Reorderings::of(const Row& row, const Link& link, const Columns& shared, const Columns& source) {
  const Renaming renaming = row.renaming(link);
  std::array<Column, max_points> images{};
  std::size_t found = 0;
  for (const std::uint8_t place : std::span(renaming.source_of).first(renaming.target_variables)) {
    if (place != Renaming::absent) images[found++] = Column::of(place);
  }
  const int source_low = count(row.free_after(link) & low_points_);
  const int shared_low = count(row.free_after(link) & row.free() & low_points_);
  const auto high = std::span(images).first(found).subspan(shared_low);
  fill_unions(lower_.data(), high.first(high.size() / 2), source_low);
  fill_unions(upper_.data(), high.subspan(high.size() / 2), source_low);
  const std::span<const Run> runs = shared.runs(shared_low);
  return {.runs = runs,
          .lower = lower_.data(),
          .upper = upper_.data(),
          .source_starts = source.run_starts(source_low),
          .places = places_for(std::span(images).first(shared_low), source_low),
          .width = run_width(source_low),
          .fetch_step = runs.empty() ? 0 : source.count() / runs.size() + 1};
}

}  // namespace morris
