// The codec and probing, on the tables in the default database.
#include "bench/cases/cases.hpp"
#include "bench/random_positions.hpp"
#include "db/format/codec.hpp"
#include "db/format/folder.hpp"
#include "morris/database.hpp"

namespace morris::bench {
namespace {

using Block = std::vector<std::uint8_t>;

Folder default_folder() { return {Game::built_in("nine-mens-morris"), Database::default_directory()}; }

std::vector<TableId> tables_in(const Folder& folder, Content content) {
  std::vector<TableId> tables;
  for (const FileId& file : folder.list()) {
    if (file.content == content) tables.push_back(file.table);
  }
  if (tables.empty()) throw InputError("too few tables in " + folder.path().string() + "; set MORRIS_DB");
  return tables;
}

/// One block of each table that has any, decoded. Those with nothing marked never meet the codec.
std::vector<Block> sample_blocks(Content content) {
  const Folder folder = default_folder();
  std::mt19937_64 random(1);
  std::vector<Block> blocks;
  for (const TableId& table : tables_in(folder, content)) {
    const auto values = folder.open({table, Content::values});
    const auto file = folder.open({table, content});
    if (!values->header().has_blocks() || !file->header().has_blocks()) continue;
    const Blocking& blocking = values->header().blocking;
    const auto number = static_cast<std::uint32_t>(random() % blocking.blocks());
    Rows rows;
    read_batch(*values, content == Content::metric ? file.get() : nullptr, number / blocking.parts(), rows);
    const auto words = std::span<const std::uint64_t>(rows.bits).first(
        blocking.words_in(number - number % blocking.parts()));
    const std::size_t marked = count_bits(words);
    if (marked == 0) continue;
    const Bytes bytes = content == Content::values
                            ? bytes_of(words)
                            : Bytes(rows.metric).first(marked * file->header().metric_bytes);
    Block block(bytes.begin(), bytes.end());
    blocks.push_back(std::move(block));
  }
  if (blocks.empty()) throw InputError("no table in " + folder.path().string() + " has blocks");
  return blocks;
}

void time_compress(State& state, Content content, Effort effort) {
  std::size_t plain = 0;
  std::size_t compressed = 0;
  time_each(state, sample_blocks(content), [&](const Block& block) {
    plain += block.size();
    compressed += compress(block, content, effort).size();
  });
  state.SetBytesProcessed(static_cast<std::int64_t>(plain));
  state.counters["ratio"] = static_cast<double>(plain) / static_cast<double>(compressed);
}

void time_decompress(State& state, Content content, Effort effort) {
  std::vector<std::pair<Block, std::size_t>> frames;
  Block out;
  for (const Block& block : sample_blocks(content)) {
    const Bytes frame = compress(block, content, effort);
    frames.emplace_back(Block(frame.begin(), frame.end()), block.size());
    out.resize(std::max(out.size(), block.size()));
  }
  std::size_t plain = 0;
  time_each(state, frames, [&](const auto& frame) {
    if (!decompress(frame.first, std::span(out).first(frame.second)))
      throw InputError("a frame does not decode");
    plain += frame.second;
  });
  state.SetBytesProcessed(static_cast<std::int64_t>(plain));
}

/// A first pass opens the tables, and brings the blocks into whichever cache has room: ours or the system's.
void time_probe(State& state, std::size_t cache_bytes) {
  // Their blocks take well under half of the default cache.
  constexpr std::size_t working_set = 2000;
  const Folder folder = default_folder();
  std::vector<Subspace> subspaces;
  for (const TableId& table : tables_in(folder, Content::values)) {
    if (table.winner_moves()) subspaces.push_back(table.subspace);
  }
  const std::vector<Position> positions = random_positions(folder.game(), subspaces, working_set);
  const Database database(folder.game(), Database::default_directory(), cache_bytes);
  const auto probe = [&](const Position& position) { DoNotOptimize(database.probe(position)); };
  std::ranges::for_each(positions, probe);
  time_each(state, positions, probe);
}

}  // namespace

void add_table_cases() {
  for (const Content content : all_contents) {
    for (const Effort effort : {Effort::fast, Effort::small, Effort::probing}) {
      const std::string kind = std::string(content == Content::values ? "values/" : "depths/") +
                               std::array{"fast", "small", "probing"}.at(static_cast<std::size_t>(effort));
      add_case("codec/compress/" + kind, [=](State& state) { time_compress(state, content, effort); });
      add_case("codec/decompress/" + kind, [=](State& state) { time_decompress(state, content, effort); });
    }
  }
  add_case("probe/cached", [](State& state) { time_probe(state, Database::default_cache_bytes); });
  add_case("probe/not_cached", [](State& state) { time_probe(state, 0); });
}

}  // namespace morris::bench
