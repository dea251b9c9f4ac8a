#include "db/verify/across_rows.hpp"

#include <algorithm>
#include <cstring>

#include "db/verify/flat_table.hpp"

namespace morris {
namespace {

/// The most windows to keep, which is enough for the moves of a few rows.
constexpr std::size_t most_windows_kept = std::size_t{1} << 18;

}  // namespace

template <class Cell>
PaddedRuns<Cell>::PaddedRuns(const RowColumns& columns, int low_variables)
    : pieces(columns.sets().front().count()) {
  constexpr std::size_t lanes = vector_cells<Cell>;
  for (std::size_t column = 0; column < columns.count();) {
    const Column low = columns.sets()[column] & Column::below(low_variables);
    Alike& alike = by_low_pieces[low.count()];
    if (alike.starts.empty())
      for_each_column(low_variables, low.count(), [&](Column set) { alike.low_sets.push_back(set); });
    alike.starts.push_back({columns.sets()[column] ^ low, static_cast<std::uint32_t>(lanes * filled.size())});
    for (std::size_t done = 0; done < alike.low_sets.size(); done += lanes)
      filled.push_back(static_cast<std::uint8_t>(std::min(lanes, alike.low_sets.size() - done)));
    column += alike.low_sets.size();
  }
}

template <class Cell>
std::span<const Cell> AcrossRows<Cell>::best(Toward toward, Bitboard winner, const PaddedRuns<Cell>& runs,
                                             std::span<const ReachedRow<Cell>> reached) {
  best_.assign(runs.filled.size() * vector_cells<Cell> + spare_cells,
               toward == Toward::least ? unmarked<Cell> : 0);
  for (std::size_t i = 0; i < reached.size(); ++i) {
    ahead_ = i + 1 < reached.size() ? reached[i + 1].cells : std::span<const Cell>();
    const RowOf& row = reached[i].row;
    const Bitboard moved = index_.transform(index_.inverse(row.symmetry), row.pieces);
    const Move move{reached[i], to_column(moved & ~winner, winner),
                    low_map_.between(index_, winner, row.symmetry, row.pieces, low_points_).low};
    const Bounds& bounds = pair_runs(winner, runs, move);
    for (std::size_t pieces = 0; pieces <= max_low_points; ++pieces) {
      const auto windows = std::span(windows_).first(bounds[pieces + 1]).subspan(bounds[pieces]);
      if (!windows.empty()) improve_alike(toward, runs.by_low_pieces[pieces].low_sets, windows, move);
    }
  }
  return drop_padding(runs);
}

template <class Cell>
auto AcrossRows<Cell>::pair_runs(Bitboard winner, const PaddedRuns<Cell>& runs, const Move& move)
    -> const Bounds& {
  const RowOf& row = move.reached.row;
  const HighMove key = {static_cast<int>(winner >> low_points_),
                        static_cast<int>(row.pieces >> low_points_),
                        count(winner),
                        count(row.pieces),
                        row.symmetry,
                        runs.pieces};
  if (const auto known = paired_.find(key); known != paired_.end()) return known->second;
  if (windows_.size() > most_windows_kept) {
    paired_.clear();
    windows_.clear();
  }

  const int room = count(first_points(low_points_) & ~row.pieces);
  const SplitSum rank = move.reached.columns->rank();
  const SplitSum map = map_.between(index_, winner, row.symmetry, row.pieces);
  Bounds bounds{windows_.size()};
  for (int pieces = 0; pieces <= room; ++pieces) {
    const std::span starts = runs.by_low_pieces[pieces].starts;
    std::size_t end = windows_.size();
    windows_.resize(end + starts.size());
    for (const auto [high, cell] : starts) {
      windows_[end] = {cell, rank(Column(map(high)) | Column::below(pieces))};
      end += high.meets(move.arrival) ? 0 : 1;
    }
    windows_.resize(end);
    std::fill(bounds.begin() + pieces + 1, bounds.end(), end);
  }
  return paired_[key] = bounds;
}

// A run may be longer than a vector. Each of its vectors then picks from each of the other run's in turn.
template <class Cell>
void AcrossRows<Cell>::improve_alike(Toward toward, std::span<const Column> low_sets,
                                     std::span<const Window> windows, const Move& move) {
  constexpr std::size_t lanes = vector_cells<Cell>;
  constexpr std::size_t longest_run = binomial(max_low_points, max_low_points / 2);
  const std::uint32_t* const low_ranks = move.reached.columns->rank().low;
  for (std::size_t first = 0; first < low_sets.size(); first += lanes) {
    std::array<Picks<Cell>, (longest_run + lanes - 1) / lanes> picks;
    Bitboard drawn_on = 0;
    for (std::size_t lane = 0;
         const Column set : low_sets.subspan(first, std::min(lanes, low_sets.size() - first))) {
      if (!set.meets(move.arrival)) {
        const std::uint32_t place = low_ranks[move.low_images[set.bits()]];
        picks[place / lanes].set(lane, place % lanes);
        drawn_on |= Bitboard{1} << place / lanes;
      }
      ++lane;
    }
    for_each_bit(0, drawn_on, [&](std::size_t vector) {
      (toward == Toward::least ? loops_.lower_alike : loops_.raise_alike)(
          windows, picks[vector], &move.reached.cells[vector * lanes], &best_[first], ahead_);
    });
  }
}

template <class Cell>
std::span<const Cell> AcrossRows<Cell>::drop_padding(const PaddedRuns<Cell>& runs) {
  Cell* end = best_.data();
  for (const Cell* padded = best_.data(); const std::uint8_t filled : runs.filled) {
    std::memmove(end, padded, vector_bytes);
    end += filled;
    padded += vector_cells<Cell>;
  }
  return {best_.data(), end};
}

template struct PaddedRuns<std::uint8_t>;
template struct PaddedRuns<std::uint16_t>;
template class AcrossRows<std::uint8_t>;
template class AcrossRows<std::uint16_t>;

}  // namespace morris
