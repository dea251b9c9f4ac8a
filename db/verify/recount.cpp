#include "db/verify/recount.hpp"

#include <algorithm>

#include "db/verify/row_columns.hpp"

namespace morris {
namespace {

int greatest_in_row(Bytes metric, int metric_bytes) {
  std::uint8_t narrow = 0;
  if (metric_bytes == 1) {
    for (const std::uint8_t measure : metric) narrow = std::max(narrow, measure);
    return narrow;
  }
  int wide = 0;
  for (std::size_t i = 0; i < metric.size() / 2; ++i) wide = std::max(wide, metric_at(metric.data(), i, 2));
  return wide;
}

void note_longest(Recount& recount, int measure, Entry entry) {
  if (measure < recount.greatest || (measure == recount.greatest && recount.longest < entry)) return;
  recount.greatest = measure;
  recount.longest = entry;
  recount.histogram.resize(measure + 1);
}

struct CountedRow {
  std::uint32_t number;
  std::span<const std::uint64_t> bits;
  Bytes metric;
  int metric_bytes;

  [[nodiscard]] int measure(std::size_t mark) const { return metric_at(metric.data(), mark, metric_bytes); }
};

void find_longest(Recount& recount, const CountedRow& row) {
  const int measure = greatest_in_row(row.metric, row.metric_bytes);
  if (measure < recount.greatest || (measure == recount.greatest && recount.longest.row < row.number)) return;
  for (std::size_t word = 0, mark = 0; word < row.bits.size(); ++word) {
    for_each_bit(word, row.bits[word], [&](std::uint32_t column) {
      if (row.measure(mark++) == measure) note_longest(recount, measure, {row.number, column});
    });
  }
}

/// In a row that a symmetry keeps, a position has several entries, of which only the least counts.
void count_symmetric_row(Recount& recount, const Index& index, Bitboard winner, int loser_pieces,
                         const CountedRow& row) {
  const Symmetries others = index.stabiliser(winner) & ~identity_alone;
  std::vector<ColumnMap> maps(others.count());
  std::vector<SplitSum> images;
  for (const int symmetry : others)
    images.push_back(maps[images.size()].between(index, winner, symmetry, winner));
  std::uint32_t column = 0;
  std::size_t mark = 0;
  for_each_column(index.points() - count(winner), loser_pieces, [&](Column loser) {
    if ((row.bits[column / 64] >> column % 64 & 1) != 0) {
      std::uint32_t least = loser.bits();
      for (const SplitSum& image : images) least = std::min(least, image(loser));
      const std::uint64_t counts = least == loser.bits() ? 1 : 0;
      recount.count += counts;
      if (row.metric_bytes != 0) recount.histogram[row.measure(mark)] += counts;
      ++mark;
    }
    ++column;
  });
}

/// Counts one-byte measures. Runs of one measure are common, and would wait on each other in a single set of
/// counters.
class ByteCounters {
 public:
  void add(Bytes metric) {
    std::size_t i = 0;
    for (; i + lanes <= metric.size(); i += lanes) {
      for (std::size_t lane = 0; lane < lanes; ++lane) ++counts_[lane][metric[i + lane]];
    }
    for (; i < metric.size(); ++i) ++counts_[0][metric[i]];
  }

  void add_to(std::vector<std::uint64_t>& histogram) const {
    for (std::size_t measure = 0; measure < std::min<std::size_t>(histogram.size(), 256); ++measure) {
      for (const auto& lane : counts_) histogram[measure] += lane[measure];
    }
  }

 private:
  static constexpr std::size_t lanes = 4;
  std::array<std::array<std::uint32_t, 256>, lanes> counts_{};
};

}  // namespace

void Recount::add(const Index& index, const TableId& table, std::uint32_t first_row, const Rows& rows,
                  int metric_bytes) {
  const TableShape shape = shape_of(index, table);
  const std::size_t words = shape.row_words();
  ByteCounters counters;
  Bytes metric = rows.metric;
  for (std::uint32_t offset = 0; offset < rows.bits.size() / words; ++offset) {
    const auto bits = std::span(rows.bits).subspan(offset * words, words);
    const std::size_t marks = count_bits(bits);
    CountedRow row{first_row + offset, bits, metric.first(marks * metric_bytes), metric_bytes};
    metric = metric.subspan(row.metric.size());
    values_hash += row_values_hash(row.number, bits);
    if (metric_bytes != 0) metric_hash += row_metric_hash(row.number, row.metric, metric_bytes);
    if (marks == 0) continue;

    std::vector<std::uint8_t> ranks;
    if (counted_bytes(table, metric_bytes) < metric_bytes) {
      ranks = low_bytes(row.metric);
      row = {row.number, bits, ranks, 1};
    }
    if (metric_bytes != 0) find_longest(*this, row);
    const Bitboard winner = index.rows(table.winner_pieces())[row.number];
    if (index.stabiliser(winner) != identity_alone) {
      count_symmetric_row(*this, index, winner, table.loser_pieces(), row);
      continue;
    }
    count += marks;
    if (row.metric_bytes == 1) counters.add(row.metric);
    for (std::size_t mark = 0; row.metric_bytes == 2 && mark < marks; ++mark) ++histogram[row.measure(mark)];
  }
  counters.add_to(histogram);
}

void Recount::add(const Recount& other) {
  count += other.count;
  values_hash += other.values_hash;
  metric_hash += other.metric_hash;
  if (other.greatest >= 0) note_longest(*this, other.greatest, other.longest);
  for (std::size_t measure = 0; measure < other.histogram.size(); ++measure)
    histogram[measure] += other.histogram[measure];
}

void Recount::confirm(const TableFile& values, const TableFile* metric) const {
  for (const TableFile* file : {&values, metric}) {
    if (file == nullptr) continue;
    const auto require = [&](bool holds, const std::string& what) {
      if (!holds)
        throw DamagedTable(file->name(), "the table's entries do not give the " + what + " that it states");
    };
    const TableHeader& header = file->header();
    require(header.values_hash == values_hash, "hash of values");
    require(header.count == count, "count");
    if (header.content == Content::values) continue;
    const Sections sections = file->sections();
    require(header.metric_hash == metric_hash, "hash of the metric");
    require(sections.histogram == histogram, "histogram");
    require(count == 0 || sections.longest == longest, "longest example");
  }
}

}  // namespace morris
