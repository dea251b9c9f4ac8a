#include "db/format/table_file.hpp"

#include <fmt/format.h>

#include "db/format/codec.hpp"

namespace morris {
namespace {

[[gnu::always_inline]] inline std::size_t count_words(std::span<const std::uint64_t> words) {
  std::size_t total = 0;
  for (const std::uint64_t word : words) total += count_word(word);
  return total;
}

#ifdef __x86_64__
[[gnu::target("popcnt")]] std::size_t count_by_instruction(std::span<const std::uint64_t> words) {
  return count_words(words);
}
#endif

}  // namespace

TableFile::TableFile(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {
  const std::uint64_t size = source_->size();
  std::array<std::uint8_t, header_bytes> bytes{};
  header_ = decode_header(Bytes(bytes).first(size == 0 ? 0 : source_->read(0, bytes)), name());
  if (size != header_.file_bytes()) {
    throw DamagedTable(name(), fmt::format("the file is {}: it has {} bytes, and its header says {}",
                                           size < header_.file_bytes() ? "truncated" : "too long", size,
                                           header_.file_bytes()));
  }
  seed_ = block_seed(header_);
  if (!header_.has_blocks()) source_->release();
}

void TableFile::read(std::uint64_t offset, std::span<std::uint8_t> out) const {
  if (source_->read(offset, out) != out.size()) throw DamagedTable(name(), "the file is truncated");
}

std::vector<std::uint8_t> TableFile::section_bytes() const {
  std::vector<std::uint8_t> bytes(header_.sections_bytes);
  read(header_.sections_offset, bytes);
  if (checksum(bytes) != header_.sections_checksum)
    throw DamagedTable(name(), "the sections fail their checksum");
  return bytes;
}

Sections TableFile::sections() const {
  Sections sections = decode_sections(section_bytes(), header_.content, name());
  const TableShape& shape = header_.blocking.shape;
  if (sections.longest.row >= shape.rows || sections.longest.column >= shape.columns) {
    throw DamagedTable(name(), "its longest example lies outside the table");
  }
  return sections;
}

void TableFile::read_frame(std::uint32_t block, const IndexEntry& entry,
                           std::vector<std::uint8_t>& frame) const {
  const std::size_t bytes_per_word = header_.content == Content::values ? 8 : 64 * header_.metric_bytes;
  const bool placed = entry.bytes == 0 ? entry.offset == 0
                                       : entry.offset >= header_.blocks_offset() &&
                                             entry.offset + entry.bytes <= header_.sections_offset;
  if (!placed || entry.bytes > compressed_bound(header_.blocking.block_words * bytes_per_word)) {
    throw DamagedTable(name(), fmt::format("the index entry of block {} is damaged", block));
  }
  frame.resize(entry.bytes);
  if (!frame.empty()) read(entry.offset, frame);
  if (checksum(frame, seed_ + block) != entry.checksum) {
    throw DamagedTable(name(), fmt::format("block {} fails its checksum", block));
  }
}

void TableFile::read_index(std::uint32_t first, std::span<std::uint8_t> out) const {
  read(index_offset(first), out);
}

void TableFile::read_block(std::uint32_t block, std::span<std::uint8_t> out) const {
  std::array<std::uint8_t, index_entry_bytes> entry{};
  read_index(block, entry);
  read_block(block, decode_index_entry(entry), out);
}

void TableFile::read_block(std::uint32_t block, const IndexEntry& entry, std::span<std::uint8_t> out) const {
  thread_local std::vector<std::uint8_t> frame;
  read_frame(block, entry, frame);
  if (frame.empty() && header_.content == Content::values) {
    std::ranges::fill(out, 0);
  } else if (frame.empty() ? !out.empty() : !decompress(frame, out)) {
    throw DamagedTable(name(), fmt::format("block {} does not decode to its size", block));
  }
}

void TableFile::check() const {
  static_cast<void>(sections());
  constexpr std::uint32_t entries_per_read = 4096;
  const std::uint32_t blocks = header_.has_blocks() ? header_.blocking.blocks() : 0;
  std::uint64_t covered = header_.blocks_offset();
  std::vector<std::uint8_t> index;
  std::vector<std::uint8_t> frame;
  for (std::uint32_t block = 0; block < blocks; ++block) {
    if (block % entries_per_read == 0) {
      index.resize(std::min(entries_per_read, blocks - block) * index_entry_bytes);
      read_index(block, index);
    }
    read_frame(block, decode_index_entry(Bytes(index).subspan(block % entries_per_read * index_entry_bytes)),
               frame);
    covered += frame.size();
  }
  if (covered != header_.sections_offset) throw DamagedTable(name(), "its blocks do not fill the file");
}

TableFiles::TableFiles(std::unique_ptr<TableFile> its_values, std::unique_ptr<TableFile> its_metric)
    : values(std::move(its_values)), metric(std::move(its_metric)) {
  if (metric) check_pair(*values, *metric);
}

std::size_t count_bits(std::span<const std::uint64_t> words) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) return count_by_instruction(words);
#endif
  return count_words(words);
}

void read_batch(const TableFile& values, const TableFile* metric, std::uint32_t batch, Rows& rows) {
  const Blocking& blocking = values.header().blocking;
  rows.bits.resize(std::size_t{blocking.rows_in(batch)} * blocking.shape.row_words());
  std::size_t filled = 0;
  for (std::uint32_t part = 0; part < blocking.parts(); ++part) {
    const std::uint32_t block = batch * blocking.parts() + part;
    const auto words =
        std::span(rows.bits).subspan(std::size_t{part} * blocking.block_words, blocking.words_in(block));
    values.read_block(block, {reinterpret_cast<std::uint8_t*>(words.data()), words.size_bytes()});
    if (metric == nullptr) continue;
    const std::size_t size = count_bits(words) * metric->header().metric_bytes;
    rows.metric.resize(filled + size);
    metric->read_block(block, std::span(rows.metric).subspan(filled));
    filled += size;
  }
  rows.metric.resize(filled);
  const std::size_t row_words = blocking.shape.row_words();
  for (std::size_t end = row_words; end <= rows.bits.size(); end += row_words) {
    if (blocking.shape.marks_padding(rows.bits[end - 1]))
      throw DamagedTable(values.name(), "a bit is set past the end of a row");
  }
}

void read_rows(const TableFile& values, const TableFile* metric, std::uint32_t first, std::uint32_t count,
               Rows& rows) {
  const Blocking& blocking = values.header().blocking;
  if (first % blocking.batch_rows == 0 && count <= blocking.batch_rows)
    return read_batch(values, metric, first / blocking.batch_rows, rows);
  const std::size_t row_words = blocking.shape.row_words();
  const std::size_t metric_bytes = metric != nullptr ? metric->header().metric_bytes : 0;
  rows.bits.clear();
  rows.metric.clear();
  Rows part;
  for (std::uint32_t row = first; row < first + count; row += blocking.batch_rows) {
    read_batch(values, metric, row / blocking.batch_rows, part);
    const auto before = std::span(part.bits).first(row % blocking.batch_rows * row_words);
    rows.bits.insert(rows.bits.end(), part.bits.data() + before.size(), part.bits.data() + part.bits.size());
    rows.metric.insert(rows.metric.end(), part.metric.data() + count_bits(before) * metric_bytes,
                       part.metric.data() + part.metric.size());
  }
}

void check_pair(const TableFile& values, const TableFile& metric) {
  const TableHeader& first = values.header();
  const TableHeader& second = metric.header();
  const bool cut_alike = first.blocking.batch_rows == second.blocking.batch_rows &&
                         first.blocking.block_words == second.blocking.block_words;
  if (first.values_hash != second.values_hash || (first.has_blocks() && second.has_blocks() && !cut_alike)) {
    throw DamagedTable(metric.name(), fmt::format("it was not written for the values in {}",
                                                  values.name().filename().string()));
  }
}

}  // namespace morris
