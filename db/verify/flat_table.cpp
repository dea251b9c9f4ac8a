#include "db/verify/flat_table.hpp"

#include <algorithm>
#include <bit>

#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// Makes a word from 64 bytes that are 0 or 1. The product gathers the low bits of eight bytes in its highest
/// byte.
std::uint64_t word_of(const std::array<std::uint8_t, 64>& flags) {
  std::uint64_t word = 0;
  for (int shift = 0; const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(flags)) {
    word |= eight * 0x0102040810204080 >> 56 << shift;
    shift += 8;
  }
  return word;
}

}  // namespace

std::vector<MoveKind> move_kinds(const Definition& game, const Subspace& subspace) {
  std::vector<MoveKind> kinds;
  if (subspace.mover + subspace.other == game.board.size()) return kinds;
  for (const bool places : {false, true}) {
    if (places ? subspace.mover_hand == 0
               : subspace.mover == 0 || !game.rules.may_move(subspace.mover_hand)) {
      continue;
    }
    const int placed = places ? 1 : 0;
    const int most = most_taken(game, places, subspace.mover + placed, subspace.mover_hand - placed);
    for (int takes = 0; takes <= std::min(most, subspace.other); ++takes) kinds.push_back({places, takes});
  }
  return kinds;
}

template <class Cell>
void find_marks(std::span<const Cell> cells, std::uint64_t* marks) {
  for (std::size_t first = 0; first < cells.size(); first += 64) {
    std::array<std::uint8_t, 64> flags{};
    std::ranges::transform(cells.subspan(first, std::min<std::size_t>(64, cells.size() - first)),
                           flags.begin(), [](Cell cell) { return cell != unmarked<Cell>; });
    marks[first / 64] = word_of(flags);
  }
}

template void find_marks(std::span<const std::uint8_t>, std::uint64_t*);
template void find_marks(std::span<const std::uint16_t>, std::uint64_t*);

}  // namespace morris
