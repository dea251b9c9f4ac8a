#include "db/format/table_file.hpp"

#include <fmt/format.h>

#include <numeric>

#include "db/format/codec.hpp"

namespace morris {
namespace {

[[gnu::always_inline]] inline std::size_t count_words(std::span<const std::uint64_t> words,
                                                      std::size_t stretch, std::uint32_t* before) {
  std::size_t total = 0;
  for (; !words.empty(); words = words.subspan(std::min(stretch, words.size()))) {
    *before++ = static_cast<std::uint32_t>(total);
    for (const std::uint64_t word : words.first(std::min(stretch, words.size()))) total += count_word(word);
  }
  return total;
}

#ifdef __x86_64__
[[gnu::target("popcnt")]] std::size_t count_by_instruction(std::span<const std::uint64_t> words,
                                                           std::size_t stretch, std::uint32_t* before) {
  return count_words(words, stretch, before);
}
#endif

/// The most entries of the index, and bytes of frames, that are worth taking in one read.
constexpr std::uint32_t entries_per_read = 128;
constexpr std::size_t frame_bytes_per_read = std::size_t{96} << 10;
/// Copying so many unwanted bytes costs as much as another call to the system.
constexpr std::size_t gap_bytes_per_read = 4096;

std::vector<std::uint32_t> blocks_from(std::uint32_t first, std::uint32_t end) {
  std::vector<std::uint32_t> blocks(end - first);
  std::iota(blocks.begin(), blocks.end(), first);
  return blocks;
}

/// Drops the rows that come before `first` in `rows`, and those after the next `count`.
void trim_rows(Rows& rows, std::size_t first, std::size_t count, std::size_t row_words, int metric_bytes) {
  const auto measures_before = [&](std::size_t row) {
    return metric_bytes * count_bits(std::span(rows.bits).first(row * row_words));
  };
  rows.metric.resize(measures_before(first + count));
  rows.metric.erase(rows.metric.begin(),
                    rows.metric.begin() + static_cast<std::ptrdiff_t>(measures_before(first)));
  rows.bits.resize((first + count) * row_words);
  rows.bits.erase(rows.bits.begin(), rows.bits.begin() + static_cast<std::ptrdiff_t>(first * row_words));
}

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

void TableFile::read_index(std::uint32_t first, std::span<std::uint8_t> out) const {
  read(index_offset(first), out);
}

Bytes TableFile::read_frames(std::uint64_t offset, std::size_t size) const {
  thread_local std::vector<std::uint8_t> buffer;
  buffer.resize(std::max(buffer.size(), size));
  if (size > 0) read(offset, {buffer.data(), size});
  return {buffer.data(), size};
}

void TableFile::check_place(std::uint32_t block, const IndexEntry& entry) const {
  const std::size_t bytes_per_word = header_.content == Content::values ? 8 : 64 * header_.metric_bytes;
  const bool placed = entry.bytes == 0 ? entry.offset == 0
                                       : entry.offset >= header_.blocks_offset() &&
                                             entry.offset + entry.bytes <= header_.sections_offset;
  if (!placed || entry.bytes > compressed_bound(header_.blocking.block_words * bytes_per_word))
    throw DamagedTable(name(), fmt::format("the index entry of block {} is damaged", block));
}

Bytes TableFile::checked(std::uint32_t block, const IndexEntry& entry, Bytes frame) const {
  if (checksum(frame, seed_ + block) != entry.checksum)
    throw DamagedTable(name(), fmt::format("block {} fails its checksum", block));
  return frame;
}

Bytes TableFile::read_frame(std::uint32_t block, const IndexEntry& entry) const {
  check_place(block, entry);
  return checked(block, entry, read_frames(entry.offset, entry.bytes));
}

void TableFile::for_each_frame(std::span<const std::uint32_t> blocks,
                               const std::function<void(std::size_t, Bytes)>& visit) const {
  std::array<std::uint8_t, entries_per_read * index_entry_bytes> index{};
  for (std::size_t i = 0; i < blocks.size();) {
    const std::uint32_t first = blocks[i];
    const std::size_t indexed = std::ranges::lower_bound(blocks, first + entries_per_read) - blocks.begin();
    read_index(first, std::span(index).first((blocks[indexed - 1] - first + 1) * index_entry_bytes));
    const auto entry_at = [&](std::size_t place) {
      return decode_index_entry(Bytes(index).subspan((blocks[place] - first) * index_entry_bytes));
    };
    while (i < indexed) {
      ByteRange range;
      std::size_t end = i;
      for (; end < indexed && range.size < frame_bytes_per_read; ++end) {
        const IndexEntry entry = entry_at(end);
        check_place(blocks[end], entry);
        if (entry.bytes == 0) continue;
        if (range.size == 0) range.offset = entry.offset;
        // A frame before the range's end wraps round to a great gap.
        if (entry.offset - range.offset - range.size > gap_bytes_per_read) break;
        range.size = entry.offset + entry.bytes - range.offset;
      }
      for (const Bytes frames = read_frames(range.offset, range.size); i < end; ++i) {
        const IndexEntry entry = entry_at(i);
        visit(i, checked(blocks[i], entry,
                         frames.subspan(entry.bytes == 0 ? 0 : entry.offset - range.offset, entry.bytes)));
      }
    }
  }
}

void TableFile::decode(std::uint32_t block, Bytes frame, std::span<std::uint8_t> out) const {
  if (frame.empty() && header_.content == Content::values) {
    std::ranges::fill(out, 0);
  } else if (frame.empty() ? !out.empty() : !decompress(frame, out)) {
    throw DamagedTable(name(), fmt::format("block {} does not decode to its size", block));
  }
}

void TableFile::check() const {
  for_each_frame(blocks_from(0, header_.has_blocks() ? header_.blocking.blocks() : 0),
                 [](std::size_t, Bytes) {});
  check_layout();
}

void TableFile::check_layout() const {
  static_cast<void>(sections());
  std::vector<std::uint8_t> index(header_.blocks_offset() - header_bytes);
  if (!index.empty()) read_index(0, index);
  std::uint64_t covered = header_.blocks_offset();
  for (std::size_t at = 0; at < index.size(); at += index_entry_bytes)
    covered += decode_index_entry(Bytes(index).subspan(at)).bytes;
  if (covered != header_.sections_offset) throw DamagedTable(name(), "its blocks do not fill the file");
}

TableFiles::TableFiles(std::unique_ptr<TableFile> its_values, std::unique_ptr<TableFile> its_metric)
    : values(std::move(its_values)), metric(std::move(its_metric)) {
  if (metric) check_pair(*values, *metric);
}

std::size_t count_bits_before(std::span<const std::uint64_t> words, std::size_t stretch,
                              std::uint32_t* before) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) return count_by_instruction(words, stretch, before);
#endif
  return count_words(words, stretch, before);
}

std::size_t count_bits(std::span<const std::uint64_t> words) {
  std::uint32_t none = 0;
  return count_bits_before(words, words.size(), &none);
}

void read_rows(const TableFile& values, const TableFile* metric, std::uint32_t first, std::uint32_t count,
               Rows& rows) {
  const Blocking& blocking = values.header().blocking;
  const std::size_t row_words = blocking.shape.row_words();
  const std::uint32_t first_batch = first / blocking.batch_rows;
  const std::uint32_t end_batch = (first + count + blocking.batch_rows - 1) / blocking.batch_rows;
  const std::uint32_t rows_read =
      std::min(end_batch * blocking.batch_rows, blocking.shape.rows) - first_batch * blocking.batch_rows;
  const std::vector<std::uint32_t> blocks =
      blocks_from(first_batch * blocking.parts(), end_batch * blocking.parts());
  const int metric_bytes = metric != nullptr ? metric->header().metric_bytes : 0;

  rows.bits.resize(rows_read * row_words);
  std::span<std::uint64_t> unread = rows.bits;
  std::vector<std::size_t> metric_starts(blocks.size() + 1);
  values.for_each_frame(blocks, [&](std::size_t i, Bytes frame) {
    const auto words = unread.first(blocking.words_in(blocks[i]));
    values.decode(blocks[i], frame, {reinterpret_cast<std::uint8_t*>(words.data()), words.size_bytes()});
    if (metric != nullptr) metric_starts[i + 1] = metric_starts[i] + count_bits(words) * metric_bytes;
    unread = unread.subspan(words.size());
  });
  for (std::size_t end = row_words; end <= rows.bits.size(); end += row_words) {
    if (blocking.shape.marks_padding(rows.bits[end - 1]))
      throw DamagedTable(values.name(), "a bit is set past the end of a row");
  }

  rows.metric.resize(metric_starts.back());
  if (metric != nullptr) {
    metric->for_each_frame(blocks, [&](std::size_t i, Bytes frame) {
      metric->decode(blocks[i], frame,
                     std::span(rows.metric).first(metric_starts[i + 1]).subspan(metric_starts[i]));
    });
  }
  if (rows_read != count) trim_rows(rows, first % blocking.batch_rows, count, row_words, metric_bytes);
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
