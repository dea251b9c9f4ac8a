#include "db/verify/recount.hpp"

#include <algorithm>

#include "db/verify/row_columns.hpp"

namespace morris {
namespace {

/// Calls `visit(column)` for each bit set, ascending.
template <class Visit>
void for_each_mark(std::span<const std::uint64_t> bits, Visit&& visit) {
  for (std::uint32_t word = 0; word < bits.size(); ++word) {
    for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1)
      visit(64 * word + std::countr_zero(rest));
  }
}

int greatest_depth(Bytes depths, int depth_bytes) {
  std::uint8_t narrow = 0;
  if (depth_bytes == 1) {
    for (const std::uint8_t depth : depths) narrow = std::max(narrow, depth);
    return narrow;
  }
  int wide = 0;
  for (std::size_t i = 0; i < depths.size() / 2; ++i) wide = std::max(wide, depth_at(depths.data(), i, 2));
  return wide;
}

void note_longest(Recount& recount, int depth, Entry entry) {
  if (depth < recount.deepest || (depth == recount.deepest && recount.longest < entry)) return;
  recount.deepest = depth;
  recount.longest = entry;
  recount.histogram.resize(depth + 1);
}

struct CountedRow {
  std::uint32_t number;
  std::span<const std::uint64_t> bits;
  Bytes depths;
  int depth_bytes;

  [[nodiscard]] int depth(std::size_t mark) const { return depth_at(depths.data(), mark, depth_bytes); }
};

void find_longest(Recount& recount, const CountedRow& row) {
  const int depth = greatest_depth(row.depths, row.depth_bytes);
  if (depth < recount.deepest || (depth == recount.deepest && recount.longest.row < row.number)) return;
  std::size_t mark = 0;
  for_each_mark(row.bits, [&](std::uint32_t column) {
    if (row.depth(mark++) == depth) note_longest(recount, depth, {row.number, column});
  });
}

/// In a row that a symmetry keeps, only one of each set of twins counts.
void count_symmetric_row(Recount& recount, const Index& index, Bitboard winner, int loser_pieces,
                         const CountedRow& row) {
  const Symmetries others = index.stabiliser(winner) & ~identity_alone;
  std::vector<ColumnMap> maps(others.count());
  std::vector<SplitSum> twins;
  for (const int symmetry : others)
    twins.push_back(maps[twins.size()].between(index, winner, symmetry, winner));
  std::uint32_t column = 0;
  std::size_t mark = 0;
  for_each_column(index.points() - count(winner), loser_pieces, [&](Column loser) {
    if ((row.bits[column / 64] >> column % 64 & 1) != 0) {
      std::uint32_t least = loser.bits();
      for (const SplitSum& twin : twins) least = std::min(least, twin(loser));
      const std::uint64_t counts = least == loser.bits() ? 1 : 0;
      recount.count += counts;
      if (row.depth_bytes != 0) recount.histogram[row.depth(mark)] += counts;
      ++mark;
    }
    ++column;
  });
}

/// Runs of one depth are common, and would wait on each other in a single set of counters.
class DepthCounters {
 public:
  void add(Bytes depths) {
    std::size_t i = 0;
    for (; i + lanes <= depths.size(); i += lanes) {
      for (std::size_t lane = 0; lane < lanes; ++lane) ++counts_[lane][depths[i + lane]];
    }
    for (; i < depths.size(); ++i) ++counts_[0][depths[i]];
  }

  void add_to(std::vector<std::uint64_t>& histogram) const {
    for (std::size_t depth = 0; depth < std::min<std::size_t>(histogram.size(), 256); ++depth) {
      for (const auto& lane : counts_) histogram[depth] += lane[depth];
    }
  }

 private:
  static constexpr std::size_t lanes = 4;
  std::array<std::array<std::uint32_t, 256>, lanes> counts_{};
};

}  // namespace

void Recount::add(const Index& index, const TableId& table, std::uint32_t first_row, const Rows& rows,
                  int depth_bytes) {
  const TableShape shape = shape_of(index, table);
  const std::size_t words = shape.row_words();
  DepthCounters counters;
  Bytes depths = rows.depths;
  for (std::uint32_t offset = 0; offset < rows.bits.size() / words; ++offset) {
    const auto bits = std::span(rows.bits).subspan(offset * words, words);
    const std::size_t marks = count_bits(bits);
    CountedRow row{first_row + offset, bits, depths.first(marks * depth_bytes), depth_bytes};
    depths = depths.subspan(row.depths.size());
    values_hash += row_values_hash(row.number, bits);
    if (depth_bytes != 0) depths_hash += row_depths_hash(row.number, row.depths, depth_bytes);
    if (marks == 0) continue;

    std::vector<std::uint8_t> ranks;
    if (table.draws() && depth_bytes == 2) {
      ranks = low_bytes(row.depths);
      row = {row.number, bits, ranks, 1};
    }
    if (depth_bytes != 0) find_longest(*this, row);
    const Bitboard winner = index.rows(table.winner_pieces())[row.number];
    if (index.stabiliser(winner) != identity_alone) {
      count_symmetric_row(*this, index, winner, table.loser_pieces(), row);
      continue;
    }
    count += marks;
    if (row.depth_bytes == 1) counters.add(row.depths);
    for (std::size_t mark = 0; row.depth_bytes == 2 && mark < marks; ++mark) ++histogram[row.depth(mark)];
  }
  counters.add_to(histogram);
}

void Recount::add(const Recount& other) {
  count += other.count;
  values_hash += other.values_hash;
  depths_hash += other.depths_hash;
  if (other.deepest >= 0) note_longest(*this, other.deepest, other.longest);
  for (std::size_t depth = 0; depth < other.histogram.size(); ++depth)
    histogram[depth] += other.histogram[depth];
}

void Recount::confirm(const TableFile& file) const {
  const auto require = [&](bool holds, const std::string& what) {
    if (!holds)
      throw DamagedTable(file.path(), "the table's entries do not give the " + what + " that it states");
  };
  const TableHeader& header = file.header();
  require(header.values_hash == values_hash, "hash of values");
  require(header.count == count, "count");
  if (header.content == Content::values) return;
  const Sections sections = file.sections();
  require(header.depths_hash == depths_hash, "hash of depths");
  require(sections.histogram == histogram, "histogram");
  require(count == 0 || sections.longest == longest, "longest example");
}

}  // namespace morris
