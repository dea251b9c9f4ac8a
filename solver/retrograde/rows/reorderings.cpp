#include "solver/retrograde/rows/reorderings.hpp"

#include <utility>

namespace morris {
namespace {

/// The most lists of runs to keep, which is more than the moves of a side that does not fly.
constexpr std::size_t most_runs_known = 64;

}  // namespace

void fill_unions(Column* table, std::span<const Column> members, int shift) {
  table[0] = {};
  std::size_t filled = 1;
  for (const Column member : members) {
    for (std::size_t set = 0; set < filled; ++set)
      table[filled + set] = table[set] | Column(member.bits() >> shift);
    filled *= 2;
  }
}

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

std::span<const Run> Reorderings::runs_for(const RunsKey& key, std::span<const Column> high_variables) {
  for (const Runs& known : std::span(runs_).first(runs_known_)) {
    if (known.key == key) return known.runs;
  }
  if (runs_known_ == most_runs_known) runs_known_ = 0;
  if (runs_known_ == runs_.size()) runs_.emplace_back();
  auto& [its_key, runs] = runs_[runs_known_++];
  its_key = key;

  const int split = static_cast<int>(high_variables.size()) / 2;
  fill_unions(lower_.data(), high_variables.first(split), key.source_low);
  fill_unions(upper_.data(), high_variables.subspan(split), key.source_low);
  const std::uint32_t* starts = key.source->run_starts(key.source_low);
  const std::span<const Run> own = key.shared->runs(key.shared_low);
  runs.resize(own.size());
  const auto to_source = [starts, split, lower = lower_.data(), upper = upper_.data(),
                          width = run_width(key.source_low)](Run run) {
    run.from = starts[(lower[run.from & first_points(split)] | upper[run.from >> split]).bits()];
    run.places = static_cast<std::uint16_t>(run.places * width);
    return run;
  };
  std::ranges::transform(own, runs.begin(), to_source);
  return runs;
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
  if (std::exchange(high_free_, row.free() & ~low_points_) != (row.free() & ~low_points_)) runs_known_ = 0;
  const RunsKey key{&shared,    &source,       shared_low,
                    source_low, link.symmetry, row.free_after(link) & ~low_points_};
  return {runs_for(key, std::span(images).first(found).subspan(shared_low)),
          places_for(std::span(images).first(shared_low), source_low), run_width(source_low)};
}

}  // namespace morris
