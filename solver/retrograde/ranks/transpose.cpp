// Swaps the rows of a table for its columns.
//
// Every symmetry keeps the low points apart from the high ones. The positions that share both sides' high
// points make a *tile*: a run of columns in each of a *group* of rows. A tile of the source is a tile of the
// target, with its entries in another order that depends on the low points alone. A run is far shorter than a
// cache line, so the source is first copied with each tile in one piece.
#include <cstring>

#include "solver/retrograde/ranks/rank_table.hpp"

namespace morris {
namespace {

/// Runs are copied in whole pieces of this size, for which each row of a group has room to spare.
constexpr std::size_t copied_at_once = 16;

/// The rows that have the same high points.
struct RowGroup {
  std::uint32_t first = 0;
  std::span<const Bitboard> rows;
  Bitboard high = 0;
  int low_pieces = 0;
};

/// Where an entry of a tile goes: the rank of the new row's low points, and the place in that row's run.
struct Spot {
  std::uint8_t row = 0;
  std::uint8_t place = 0;
};

class Transposition {
 public:
  Transposition(const SolveContext& context, const RankTable& source, int pieces, int size,
                std::uint8_t* tiles)
      : index_(context.index),
        low_points_(context.game.board.low_points()),
        low_(first_points(low_points_)),
        source_(source),
        tiles_(tiles),
        source_groups_(groups_of(size)),
        target_groups_(groups_of(pieces)),
        images_(bit(index_.points() - low_points_)),
        spots_(index_.symmetry_count()) {
    for (std::uint32_t number = 0; const RowGroup& group : source_groups_) {
      for (int symmetry = 0; symmetry < index_.symmetry_count(); ++symmetry) {
        Image& image = images_[index_.transform(symmetry, group.high) >> low_points_];
        image = {number, static_cast<std::uint16_t>(image.symmetries | bit(symmetry))};
      }
      ++number;
    }
    for (int symmetry = 0; symmetry < index_.symmetry_count(); ++symmetry) list_spots(symmetry);
  }

  void run(const RankTable& target) const {
    guarded_for(source_groups_.size(), [&](std::size_t number) { copy_tiles(source_groups_[number]); });
    guarded_for(target_groups_.size(),
                [&](std::size_t number) { fill_group(target_groups_[number], target); });
  }

 private:
  /// A group of the source, and the symmetries that take its high points to some set.
  struct Image {
    std::uint32_t group = 0;
    std::uint16_t symmetries = 0;
  };

  /// A tile of the source, and where it goes.
  struct Tile {
    const std::uint8_t* bytes = nullptr;
    const RowGroup* group = nullptr;
    /// The symmetry that takes the tile's points to those of the target.
    int symmetry = 0;
    std::uint32_t run_length = 0;
    std::uint32_t first_column = 0;
  };

  [[nodiscard]] std::vector<RowGroup> groups_of(int pieces) const {
    const std::span<const Bitboard> rows = index_.rows(pieces);
    std::vector<RowGroup> groups;
    for (std::uint32_t first = 0, end = 0; first < rows.size(); first = end) {
      const Bitboard high = rows[first] & ~low_;
      while (end < rows.size() && (rows[end] & ~low_) == high) ++end;
      groups.push_back({first, rows.subspan(first, end - first), high, pieces - count(high)});
    }
    return groups;
  }

  void list_spots(int symmetry) {
    for (Bitboard row = 0; row <= low_; ++row) {
      const Bitboard free = low_ & ~row;
      for (Bitboard column = 0; column < bit(count(free)); ++column) {
        const Bitboard new_row = index_.transform(symmetry, to_points(Column(column), free));
        spots_[symmetry][count(row)][count(column)].push_back(
            {static_cast<std::uint8_t>(subset_rank(new_row)),
             static_cast<std::uint8_t>(column_number(to_column(index_.transform(symmetry, row), new_row)))});
      }
    }
  }

  /// The tiles of a group lie one after another, each row by row.
  [[nodiscard]] std::uint8_t* tile_at(const RowGroup& group, std::size_t first_column) const {
    return tiles_ + group.first * (source_.columns->count() + copied_at_once) +
           first_column * group.rows.size();
  }

  void copy_tiles(const RowGroup& group) const {
    const std::size_t stride = 64 * source_.columns->words();
    const std::size_t rows = group.rows.size();
    const std::uint8_t* first_run = source_.row(group.first);
    std::uint8_t* out = tile_at(group, 0);
    for (const Run run : source_.columns->runs(low_points_ - group.low_pieces)) {
      for (const std::uint8_t* from = first_run; from != first_run + rows * stride; from += stride) {
        __builtin_prefetch(from + 2 * cache_line);
        for (std::size_t done = 0; done < run.length; done += copied_at_once)
          std::memcpy(out + done, from + done, copied_at_once);
        out += run.length;
      }
      first_run += run.length;
    }
  }

  /// The tiles that make up a group of the target. A group of the source that some symmetries keep lacks
  /// rows, so its tiles come once under each of those symmetries.
  [[nodiscard]] std::vector<Tile> tiles_of(const RowGroup& group, const Columns& columns) const {
    std::array<Bitboard, max_symmetries> own_high{};
    for (int symmetry = 0; symmetry < index_.symmetry_count(); ++symmetry)
      own_high[symmetry] = index_.transform(index_.inverse(symmetry), group.high) >> low_points_;
    const std::span<const Run> runs = columns.runs(low_points_ - group.low_pieces);
    std::vector<Tile> tiles;
    tiles.reserve(2 * runs.size());
    for (std::uint32_t first_column = 0; const Run run : runs) {
      const Image image = images_[to_points_around(Column(run.from), group.high >> low_points_)];
      const RowGroup& from = source_groups_[image.group];
      const int free_low = low_points_ - from.low_pieces;
      for (const int symmetry : Symmetries(image.symmetries)) {
        const Column high = to_column(own_high[symmetry], from.high >> low_points_);
        tiles.push_back({tile_at(from, source_.columns->run_starts(free_low)[high.bits()]), &from, symmetry,
                         binomial(free_low, group.low_pieces), first_column});
      }
      first_column += run.length;
    }
    return tiles;
  }

  static void scatter(const std::uint8_t* __restrict bytes, std::span<const Spot> spots,
                      std::uint8_t* const* __restrict rows, std::size_t first_column) {
#pragma GCC unroll 4
    for (const Spot& spot : spots) (rows[spot.row] + first_column)[spot.place] = *bytes++;
  }

  void fill_group(const RowGroup& group, const RankTable& target) const {
    // Clearing the rows brings them into the cache sooner than the scattered bytes would.
    const std::span<std::uint8_t> bytes(target.row(group.first), target.row(group.first + group.rows.size()));
    std::ranges::fill(bytes, 0);
    const std::size_t all_rows = binomial(low_points_, group.low_pieces);
    // The rows that the group lacks, since they are images of others, all go to one spare row.
    std::vector<std::uint8_t> spare(group.rows.size() == all_rows ? 0 : target.columns->count());
    std::vector<std::uint8_t*> rows(all_rows, spare.data());
    for (std::size_t i = 0; i < group.rows.size(); ++i)
      rows[subset_rank(group.rows[i] & low_)] = target.row(group.first + i);

    const std::vector<Tile> tiles = tiles_of(group, *target.columns);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const Tile& ahead = tiles[std::min(i + 6, tiles.size() - 1)];
      for (std::size_t at = 0; at < ahead.run_length * ahead.group->rows.size() + cache_line;
           at += cache_line)
        __builtin_prefetch(ahead.bytes + at);
      const auto [from, source, symmetry, length, first_column] = tiles[i];
      const std::span<const Spot> spots = spots_[symmetry][source->low_pieces][group.low_pieces];
      if (spots.size() == source->rows.size() * length) {
        scatter(from, spots, rows.data(), first_column);
        continue;
      }
      for (std::size_t row = 0; row < source->rows.size(); ++row) {
        scatter(from + row * length,
                spots.subspan(std::size_t{subset_rank(source->rows[row] & low_)} * length, length),
                rows.data(), first_column);
      }
    }
    change_sides(bytes);
  }

  static void change_sides(std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) {
      const bool decided = byte == won_byte || byte == lost_byte;
      byte = static_cast<std::uint8_t>(decided ? ~byte : rank_byte(-rank_in_byte(byte)));
    }
  }

  template <class Element>
  using ByLowPieces = std::array<Element, max_low_points + 1>;

  const Index& index_;
  int low_points_;
  Bitboard low_;
  const RankTable& source_;
  std::uint8_t* tiles_;
  std::vector<RowGroup> source_groups_;
  std::vector<RowGroup> target_groups_;
  /// By a set of high points, shifted down.
  std::vector<Image> images_;
  /// By symmetry, and by the low pieces of the source's rows and of its columns: the spots of a whole tile.
  std::vector<ByLowPieces<ByLowPieces<std::vector<Spot>>>> spots_;
};

}  // namespace

std::size_t transpose_bytes(const TableShape& source) {
  return Arena::footprint(source.entries() + copied_at_once * source.rows);
}

void transpose(SolveContext& context, const RankTable& source, int pieces, int size, RankTable& target,
               Arena arena) {
  target.columns = &context.columns(pieces, size);
  const std::size_t tiles = context.index.row_count(size) * (source.columns->count() + copied_at_once);
  Transposition(context, source, pieces, size, arena.take<std::uint8_t>(tiles)).run(target);
}

}  // namespace morris
