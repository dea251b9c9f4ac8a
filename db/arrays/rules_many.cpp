// The functions on many positions that need no table.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "db/arrays/keys.hpp"
#include "db/arrays/move_index.hpp"
#include "db/arrays/rows.hpp"
#include "platform/parallel.hpp"
#include "solver/game/moves.hpp"

namespace morris {

MoveLists legal_moves(const Game& game, PositionRows rows, const Job& job) {
  const JobScope scope(job);
  const PositionAt position_at = reader_of(game, rows);
  check_each_row(rows.sides.size(), position_at);
  const MoveNumbers numbers(game.definition());
  return gather_lists(all_rows(rows.sides.size()), [&](std::size_t row, std::vector<MoveIndex>& moves) {
    const Position position = position_at(row);
    for_each_legal_move(game.definition(), position.sides(), position.clock(),
                        [&](Move move) { moves.push_back(numbers.index_of(move)); });
  });
}

void set_masks(std::span<const std::int64_t> starts, std::span<const MoveIndex> moves, std::size_t width,
               std::span<bool> masks, const Job& job) {
  if (starts.empty() || width == 0 || masks.size() / width != starts.size() - 1)
    throw InputError("there must be a mask for each list");
  const JobScope scope(job);
  check_each_row(starts.size() - 1, [&](std::size_t row) {
    const std::int64_t first = starts[row];
    const std::int64_t end = starts[row + 1];
    if (first < 0 || first > end || end > std::ssize(moves)) throw InputError("its list is out of place");
    for (const MoveIndex move : moves.subspan(first, end - first)) {
      if (move >= width) throw InputError(fmt::format("a mask of {} has no move {}", width, move));
      masks[row * width + move] = true;
    }
  });
}

PlayedRows play_many(const Game& game, PositionRows rows, std::span<const MoveIndex> moves, const Job& job) {
  const std::size_t count = rows.sides.size();
  if (moves.size() != count) {
    throw RowError(std::min(moves.size(), count),
                   fmt::format("there are {} positions and {} moves", count, moves.size()));
  }
  const JobScope scope(job);
  const PositionAt position_at = reader_of(game, rows);
  PlayedRows played{std::vector<Sides>(count), std::vector<int>(count)};
  check_each_row(count, [&](std::size_t row) {
    const Move move = move_at(game, moves[row]);
    const Position next = game.play(position_at(row), move);
    if (next.capture_pending())
      throw InputError(fmt::format("move {} closes a mill, and leaves out a capture", moves[row]));
    played.sides[row] = next.sides();
    played.clocks[row] = next.clock();
  });
  return played;
}

std::vector<std::uint64_t> canonical_keys(const Game& game, std::span<const Sides> sides, const Job& job) {
  const JobScope scope(job);
  const auto index = std::make_unique<const Index>(game.definition().board);
  std::vector<std::uint64_t> keys(sides.size());
  check_each_row(sides.size(), [&](std::size_t row) {
    keys[row] = canonical_key(*index, game.position(sides[row]).sides());
  });
  return keys;
}

std::vector<Sides> symmetric_images(const Game& game, std::span<const Sides> sides, const Job& job) {
  const JobScope scope(job);
  const auto index = std::make_unique<const Index>(game.definition().board);
  const int symmetries = index->symmetry_count();
  std::vector<Sides> images(sides.size() * symmetries);
  check_each_row(sides.size(), [&](std::size_t row) {
    const Position position = game.position(sides[row]);
    for (int symmetry = 0; symmetry < symmetries; ++symmetry)
      images[row * symmetries + symmetry] = image_of(*index, symmetry, position.sides());
  });
  return images;
}

std::vector<Position> one_of_each_subspace(const Game& game, std::span<const Sides> sides) {
  std::map<Subspace, Position> found;
  for (const Sides& row : sides) {
    // A game that is over needs no table, and so cannot stand for others.
    if (!found.contains(subspace_of(row)) && !game.ending(game.position(row)))
      found.emplace(subspace_of(row), game.position(row));
  }
  std::vector<Position> positions;
  positions.reserve(found.size());
  for (const auto& [subspace, position] : found) positions.push_back(position);
  return positions;
}

}  // namespace morris
