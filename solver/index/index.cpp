#include "solver/index/index.hpp"

#include <algorithm>

#include "platform/fork_guard.hpp"

namespace morris {

Index::Index(const Board& board)
    : points_(board.size()),
      low_points_(board.low_points()),
      symmetry_count_(static_cast<int>(board.symmetries().size())) {
  for (int slot = 0; slot < max_symmetries; ++slot) {
    const int symmetry = slot < symmetry_count_ ? slot : 0;
    images_[0][0][slot] = symmetry;
    for (int byte = 0; byte < 3; ++byte) {
      for (Bitboard set = 1; set < 256; ++set) {
        const int point = 8 * byte + lowest(set);
        const Bitboard image = point < points_ ? bit(board.symmetries()[symmetry][point]) : 0;
        images_[byte][set][slot] = images_[byte][set & (set - 1)][slot] | image * max_symmetries;
      }
    }
  }
  for (int symmetry = 0; symmetry < symmetry_count_; ++symmetry) {
    Permutation inverse = board.symmetries()[0];
    for (const Point point : Points(board.all())) inverse[board.symmetries()[symmetry][point]] = point;
    inverses_[symmetry] =
        static_cast<int>(std::ranges::find(board.symmetries(), inverse) - board.symmetries().begin());
  }
  count_rows(board);
}

// Burnside's lemma: the number of classes is the mean number of sets that a symmetry keeps, and those sets
// are the unions of its cycles.
void Index::count_rows(const Board& board) {
  for (const Permutation& symmetry : board.symmetries()) {
    std::array<std::uint32_t, max_points + 1> kept{1};
    for (Bitboard rest = board.all(); rest != 0;) {
      int length = 0;
      for (Point point = lowest(rest); contains(rest, bit(point)); point = symmetry[point], ++length) {
        rest &= ~bit(point);
      }
      for (int size = points_; size >= length; --size) kept[size] += kept[size - length];
    }
    for (int size = 0; size <= points_; ++size) row_counts_[size] += kept[size];
  }
  for (std::uint32_t& rows : row_counts_) rows /= symmetry_count_;
}

std::uint32_t Index::least_image(Bitboard set) const {
  const auto& low = images_[0][set & 0xFF];
  const auto& middle = images_[1][(set >> 8) & 0xFF];
  const auto& high = images_[2][set >> 16];
  // The minimum is signed, because the baseline of x86-64 compares only signed vectors.
  std::int32_t least = INT32_MAX;
  for (int slot = 0; slot < max_symmetries; ++slot) {
    least = std::min(least, static_cast<std::int32_t>(low[slot] | middle[slot] | high[slot]));
  }
  return static_cast<std::uint32_t>(least);
}

Symmetries Index::stabiliser(Bitboard set) const {
  Symmetries symmetries{};
  for (int symmetry = 0; symmetry < symmetry_count_; ++symmetry) {
    symmetries |= transform(symmetry, set) == set ? Symmetries::of(symmetry) : Symmetries{};
  }
  return symmetries;
}

const Index::RowList& Index::row_list(int pieces) const {
  if (!listed_[pieces].load(std::memory_order_acquire)) list_rows(pieces);
  return row_lists_[pieces];
}

// No symmetry mixes low points with high ones, so a set can be the least of its images only if its high part
// is, and then only the symmetries that keep the high part matter. A fresh process waits for this list.
void Index::list_rows(int pieces) const {
  const ForkGuard guard;
  const std::scoped_lock lock(listing_);
  if (listed_[pieces]) return;
  if (high_parts_.empty()) {
    const Symmetries all = stabiliser(0);
    std::vector<Bitboard> parts;
    for (Bitboard high = 0; high < bit(points_); high += bit(low_points_)) {
      if (is_least_in_row(all, high)) parts.push_back(high);
    }
    high_parts_ = std::move(parts);
  }

  RowList list;
  list.sets.reserve(row_count(pieces));
  list.starts.reserve((first_points(points_) >> 8) + 2);
  for (const Bitboard high : high_parts_) {
    const int low_pieces = pieces - count(high);
    if (low_pieces < 0 || low_pieces > low_points_) continue;
    const Symmetries keeping_high = stabiliser(high);
    for_each_subset(low_points_, low_pieces, [&](Bitboard low) {
      if (is_least_in_row(keeping_high, low)) list.sets.push_back(high | low);
    });
  }
  const std::span<const Bitboard> sets = list.sets;
  for (std::uint32_t row = 0; row < sets.size();) {
    const Bitboard upper = sets[row] >> 8;
    list.starts.resize(upper + 1, 2 * row);
    const std::uint32_t end_if_full = row + binomial(8, pieces - count(upper));
    if (end_if_full <= sets.size() && sets[end_if_full - 1] >> 8 == upper) {
      ++list.starts.back();
      row = end_if_full;
    } else {
      while (row < sets.size() && sets[row] >> 8 == upper) ++row;
    }
  }
  list.starts.push_back(2 * row_count(pieces));
  row_lists_[pieces] = std::move(list);
  listed_[pieces].store(true, std::memory_order_release);
}

std::uint32_t Index::row_in(const RowList& list, Bitboard set) {
  const std::uint32_t start = list.starts[set >> 8];
  std::uint32_t row = start / 2;
  if (start % 2 != 0) return row + subset_rank(set & 0xFF);
  // A binary search, in a form that has no branch to mispredict.
  for (std::uint32_t left = list.starts[(set >> 8) + 1] / 2 - row; left > 1; left -= left / 2)
    row += list.sets[row + left / 2] <= set ? left / 2 : 0;
  return row;
}

RowOf Index::row_of(Bitboard pieces) const {
  const std::uint32_t least = least_image(pieces);
  const Bitboard set = least / max_symmetries;
  return {row_in(row_list(count(pieces)), set), static_cast<int>(least % max_symmetries), set};
}

// The positions take each step together, so that their loads overlap and their gaps close in vectors.
void Index::entries_of(std::span<const Bitboard> winners, std::span<const Bitboard> losers,
                       std::span<Entry> entries) const {
  constexpr std::size_t together = 32;
  for (std::size_t first = 0; first < entries.size(); first += together) {
    const std::size_t size = std::min(together, entries.size() - first);
    std::array<const RowList*, together> lists{};
    std::array<Bitboard, together> rows{};
    std::array<Bitboard, together> columns{};
    int most_pieces = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint32_t least = least_image(winners[first + i]);
      const int pieces = count(winners[first + i]);
      most_pieces = std::max(most_pieces, pieces);
      rows[i] = least / max_symmetries;
      columns[i] = transform(static_cast<int>(least % max_symmetries), losers[first + i]);
      lists[i] = &row_list(pieces);
      __builtin_prefetch(&lists[i]->starts[rows[i] >> 8]);
    }
    std::array<Bitboard, together> gaps = rows;
    for (int piece = 0; piece < most_pieces; ++piece) {
      for (std::size_t i = 0; i < together; ++i) {
        const Bitboard below = ~gaps[i] & (gaps[i] - 1);
        columns[i] = (columns[i] & below) | (columns[i] >> 1 & ~below);
        gaps[i] = (gaps[i] & (gaps[i] - 1)) >> 1;
      }
    }
    for (std::size_t i = 0; i < size; ++i)
      entries[first + i] = {row_in(*lists[i], rows[i]), subset_rank(columns[i])};
  }
}

}  // namespace morris
