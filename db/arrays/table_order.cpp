#include "db/arrays/table_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "platform/parallel.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

constexpr int row_bits = 17;
constexpr int digit_bits = 11;
constexpr std::size_t digits = std::size_t{1} << digit_bits;

/// A position's sort key: its subspace, and then the highest bits of its row in the table.
std::uint32_t sort_key(const Index& index, const Sides& sides, TableKind kind) {
  constexpr int base = max_pieces + 1;
  static_assert(base * base * base * base <= 1 << (32 - row_bits));
  const Subspace s = subspace_of(sides);
  const std::uint32_t subspace = ((s.mover_hand * base + s.other_hand) * base + s.mover) * base + s.other;
  const Bitboard winner = kind == TableKind::wins ? sides.mover : sides.other;
  const int dropped = std::bit_width(index.row_count(count(winner)) >> row_bits);
  return subspace << row_bits | index.row_of(winner).row >> dropped;
}

/// A radix sort, which is several times as fast as comparing once there are thousands of items.
void sort_by_upper_half(std::vector<std::uint64_t>& items) {
  if (items.size() < digits) {
    std::ranges::sort(items);
    return;
  }
  std::vector<std::uint64_t> sorted(items.size());
  for (int shift = 32; shift < 64; shift += digit_bits) {
    check_cancelled();
    std::array<std::size_t, digits> next{};
    for (const std::uint64_t item : items) ++next[(item >> shift) % digits];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    for (const std::uint64_t item : items) sorted[next[(item >> shift) % digits]++] = item;
    items.swap(sorted);
  }
}

}  // namespace

void sort_for_tables(std::vector<RowNumber>& rows, std::span<const Sides> sides, const Index& index,
                     TableKind kind) {
  std::vector<std::uint64_t> placed(rows.size());
  for_each_range(rows.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i)
      placed[i] = std::uint64_t{sort_key(index, sides[rows[i]], kind)} << 32 | rows[i];
  });
  sort_by_upper_half(placed);
  std::ranges::transform(placed, rows.begin(),
                         [](std::uint64_t item) { return static_cast<RowNumber>(item); });
}

}  // namespace morris
