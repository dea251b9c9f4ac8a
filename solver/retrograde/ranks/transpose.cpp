// Swaps the rows of a table for its columns.
//
// Every symmetry keeps the low points apart from the high ones. So the rows that differ only in their low
// points all find a set of the loser's in one run of one source row, and a position costs two small look-ups.
#include "solver/retrograde/ranks/rank_table.hpp"

namespace morris {
namespace {

constexpr std::size_t low_sets = bit(max_low_points);
using ByLowSet = std::array<std::uint8_t, low_sets>;

struct LowTables {
  LowTables(const Index& index, int low_points) {
    for (Bitboard set = 0; set < bit(low_points); ++set) {
      of_size[count(set)].push_back(set);
      for (int symmetry = 0; symmetry < index.symmetry_count(); ++symmetry)
        images[symmetry][set] = static_cast<std::uint8_t>(index.transform(symmetry, set));
      for (Bitboard row = 0; row < bit(low_points); ++row) {
        if ((row & set) == 0)
          places[row][set] = static_cast<std::uint8_t>(column_number(to_column(set, row)));
      }
    }
  }

  std::array<std::vector<Bitboard>, max_low_points + 1> of_size;
  /// The image of each set of low points, by symmetry.
  std::array<ByLowSet, max_symmetries> images{};
  /// By the low points of a row and of a column: the column's place in its run.
  std::vector<ByLowSet> places = std::vector<ByLowSet>(low_sets);
};

/// Copies one group of rows with the same high points at a time. For one thread.
class GroupCopier {
 public:
  GroupCopier(const SolveContext& context, const LowTables& low, const RankTable& source, int size)
      : index_(context.index),
        low_points_(context.game.board.low_points()),
        high_points_(context.game.board.all() & ~first_points(low_points_)),
        low_(low),
        source_(source),
        size_(size) {}

  void copy(std::span<const Bitboard> rows, std::uint8_t* target, std::size_t stride) {
    const Bitboard high = rows.front() & high_points_;
    const int low_pieces = count(rows.front() & ~high_points_);
    list_targets(rows, stride);
    const Bitboard free = high_points_ & ~high;
    Bitboard loser_high = 0;
    do {
      if (const int low_size = size_ - count(loser_high);
          low_size >= 0 && low_size <= low_points_ - low_pieces) {
        copy_run(high, low_pieces, loser_high, low_size, target);
        target += binomial(low_points_ - low_pieces, low_size);
      }
      loser_high = (loser_high - free) & free;
    } while (loser_high != 0);
  }

 private:
  struct Target {
    std::uint32_t offset = 0;
    std::uint8_t row_low = 0;
  };

  struct Source {
    const std::uint8_t* run = nullptr;
    const std::uint8_t* places = nullptr;
    const std::uint8_t* images = nullptr;
    std::span<const Target> targets;
  };

  void list_targets(std::span<const Bitboard> rows, std::size_t stride) {
    for (Bitboard column = 0; column < bit(low_points_); ++column) {
      targets_[column].clear();
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto row_low = static_cast<std::uint8_t>(rows[row] & ~high_points_);
        if ((row_low & column) == 0)
          targets_[column].push_back(
              {static_cast<std::uint32_t>(row * stride + low_.places[row_low][column]), row_low});
      }
    }
  }

  // The runs are far apart in memory, so all are prefetched before any is read.
  void copy_run(Bitboard high, int low_pieces, Bitboard loser_high, int low_size,
                std::uint8_t* __restrict target) {
    std::size_t found = 0;
    int symmetry = -1;
    std::uint32_t run_start = 0;
    for (const Bitboard loser_low : low_.of_size[low_size]) {
      if (targets_[loser_low].empty()) continue;
      const RowOf row = index_.row_of(loser_high | loser_low);
      if (row.symmetry != symmetry) {
        symmetry = row.symmetry;
        run_start = column_number(to_column(index_.transform(symmetry, high), row.pieces) |
                                  Column::below(low_pieces));
      }
      const std::uint8_t* run = source_.row(row.row) + run_start;
      __builtin_prefetch(run);
      sources_[found++] = {run, low_.places[row.pieces & ~high_points_].data(), low_.images[symmetry].data(),
                           targets_[loser_low]};
    }
    for (const auto [run, places, images, targets] : std::span(sources_).first(found)) {
      for (const Target& to : targets) target[to.offset] = run[places[images[to.row_low]]];
    }
  }

  const Index& index_;
  int low_points_;
  Bitboard high_points_;
  const LowTables& low_;
  const RankTable& source_;
  int size_;
  /// By the loser's low points: where they stand in each row that has room for them.
  std::array<std::vector<Target>, low_sets> targets_;
  std::array<Source, binomial(max_low_points, max_low_points / 2)> sources_;
};

void change_sides(std::span<std::uint8_t> bytes) {
  for (std::uint8_t& byte : bytes) {
    const bool decided = byte == won_byte || byte == lost_byte;
    byte = static_cast<std::uint8_t>(decided ? ~byte : rank_byte(-rank_in_byte(byte)));
  }
}

}  // namespace

void transpose(SolveContext& context, const RankTable& source, int pieces, int size, RankTable& target) {
  const int low_points = context.game.board.low_points();
  const std::span<const Bitboard> rows = context.index.rows(pieces);
  std::vector<std::size_t> starts = {0};
  for (std::size_t row = 1; row <= rows.size(); ++row) {
    if (row == rows.size() || rows[row] >> low_points != rows[row - 1] >> low_points) starts.push_back(row);
  }
  target.columns = &context.columns(pieces, size);
  const LowTables low(context.index, low_points);
  PerThread<GroupCopier> copiers(context, low, source, size);
  guarded_for(starts.size() - 1, [&](std::size_t group) {
    const std::size_t first = starts[group];
    const std::size_t last = starts[group + 1];
    copiers.mine().copy(rows.subspan(first, last - first), target.row(first), 64 * target.columns->words());
    change_sides({target.row(first), target.row(last)});
  });
}

}  // namespace morris
