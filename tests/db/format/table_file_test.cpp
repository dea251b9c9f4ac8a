// Reading many blocks at once, against the rows that were written.
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "db/generate/table_writer.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {
namespace {

/// A table of random rows, some of them empty, whose frames lie partly in order.
struct RandomTable {
  RandomTable(std::uint32_t block_words, std::uint32_t most_rows)
      : blocking(Blocking::choose(shape_of(folder.index(), id), block_words, most_rows)),
        stored(blocking.shape.rows) {
    for (Rows& row : stored) {
      row.bits.resize(blocking.shape.row_words());
      for (std::uint32_t column = 0, empty = random() % 3; empty != 0 && column < blocking.shape.columns;
           ++column) {
        if (random() % 2 == 0) continue;
        row.bits[column / 64] |= std::uint64_t{1} << column % 64;
        row.metric.push_back(static_cast<std::uint8_t>(random()));
      }
    }
    std::vector<std::uint32_t> batches(blocking.batches());
    std::iota(batches.begin(), batches.end(), 0);
    for (std::size_t i = 0; i < batches.size(); i += 7)
      std::swap(batches[i], batches[random() % batches.size()]);
    std::filesystem::create_directories(folder.path());
    TableWriter writer(folder, id, 1, {.blocking = blocking});
    for (const std::uint32_t batch : batches) {
      const Rows some = written(batch * blocking.batch_rows, blocking.rows_in(batch));
      writer.write(batch, some.bits, some.metric);
    }
    writer.commit();
  }

  [[nodiscard]] std::unique_ptr<TableFile> open(Content content) const { return folder.open({id, content}); }

  [[nodiscard]] Rows written(std::uint32_t first, std::uint32_t count) const {
    Rows all;
    for (const Rows& row : std::span(stored).subspan(first, count)) {
      all.bits.insert(all.bits.end(), row.bits.begin(), row.bits.end());
      all.metric.insert(all.metric.end(), row.metric.begin(), row.metric.end());
    }
    return all;
  }

  Scratch scratch;
  Folder folder{Game::built_in("nine-mens-morris"), scratch.path()};
  TableId id{{3, 3, 0, 0}, TableKind::wins};
  std::mt19937 random{1};
  Blocking blocking;
  std::vector<Rows> stored;
};

TEST(TableFile, GivesAnyRunOfRows) {
  for (const std::uint32_t block_words : {11, 32, 200}) {
    RandomTable table(block_words, 8);
    const auto values = table.open(Content::values);
    const auto metric = table.open(Content::metric);
    Rows rows;
    for (int trial = 0; trial < 30; ++trial) {
      const std::uint32_t first = table.random() % table.blocking.shape.rows;
      const std::uint32_t count = 1 + table.random() % (table.blocking.shape.rows - first);
      read_rows(*values, metric.get(), first, count, rows);
      const Rows expected = table.written(first, count);
      ASSERT_EQ(rows.bits, expected.bits) << block_words << ' ' << first << ' ' << count;
      ASSERT_EQ(rows.metric, expected.metric) << block_words << ' ' << first << ' ' << count;
    }
  }
}

TEST(TableFile, GivesScatteredFramesAsItGivesEachAlone) {
  RandomTable table(11, 1);
  const auto file = table.open(Content::metric);
  for (const unsigned one_in : {1, 2, 9, 150}) {
    std::vector<std::uint32_t> blocks;
    std::vector<std::vector<std::uint8_t>> expected;
    for (std::uint32_t block = 0; block < table.blocking.blocks(); ++block) {
      if (table.random() % one_in != 0) continue;
      std::array<std::uint8_t, index_entry_bytes> entry{};
      file->read_index(block, entry);
      const Bytes frame = file->read_frame(block, decode_index_entry(entry));
      blocks.push_back(block);
      expected.emplace_back(frame.begin(), frame.end());
    }
    std::vector<std::vector<std::uint8_t>> frames(blocks.size());
    file->for_each_frame(blocks,
                         [&](std::size_t i, Bytes frame) { frames[i].assign(frame.begin(), frame.end()); });
    EXPECT_EQ(frames, expected) << one_in;
  }
}

}  // namespace
}  // namespace morris::test
