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

std::unique_ptr<TableFile> TableFile::open(const std::filesystem::path& path) {
  std::optional<File> file = File::open(path);
  return file ? std::make_unique<TableFile>(std::move(*file)) : nullptr;
}

TableFile::TableFile(File file, bool keep_open) : path_(file.path()) {
  const std::uint64_t size = file.size();
  header_ = decode_header(Bytes(stored_header_).first(size == 0 ? 0 : file.read(0, stored_header_)), path_);
  if (size != header_.file_bytes()) {
    throw DamagedTable(path_, fmt::format("the file is {}: it has {} bytes, and its header says {}",
                                          size < header_.file_bytes() ? "truncated" : "too long", size,
                                          header_.file_bytes()));
  }
  seed_ = block_seed(header_);
  if (keep_open) {
    kept_open_ = std::make_shared<const File>(std::move(file));
  } else if (header_.has_blocks()) {
    pooled_.keep(std::make_shared<const File>(std::move(file)));
  }
}

std::shared_ptr<const File> TableFile::file() const {
  if (kept_open_) return kept_open_;
  if (auto open = pooled_.get()) return open;
  std::optional<File> found = File::open(path_);
  if (!found) throw DamagedTable(path_, "the file was removed while in use");
  std::array<std::uint8_t, header_bytes> now{};
  read(*found, 0, now);
  if (now != stored_header_) throw DamagedTable(path_, "the file was replaced while in use");
  auto reopened = std::make_shared<const File>(std::move(*found));
  pooled_.keep(reopened);
  return reopened;
}

void TableFile::read(const File& from, std::uint64_t offset, std::span<std::uint8_t> out) const {
  if (from.read(offset, out) != out.size()) throw DamagedTable(path_, "the file is truncated");
}

Sections TableFile::sections() const {
  std::vector<std::uint8_t> bytes(header_.sections_bytes);
  read(*file(), header_.sections_offset, bytes);
  if (checksum(bytes) != header_.sections_checksum)
    throw DamagedTable(path_, "the sections fail their checksum");
  Sections sections = decode_sections(bytes, header_.content, path_);
  const TableShape& shape = header_.blocking.shape;
  if (sections.longest.row >= shape.rows || sections.longest.column >= shape.columns) {
    throw DamagedTable(path_, "its longest example lies outside the table");
  }
  return sections;
}

void TableFile::read_frame(const File& from, std::uint32_t block, const IndexEntry& entry,
                           std::vector<std::uint8_t>& frame) const {
  const std::size_t bytes_per_word = header_.content == Content::values ? 8 : 64 * header_.depth_bytes;
  const bool placed = entry.bytes == 0 ? entry.offset == 0
                                       : entry.offset >= header_.blocks_offset() &&
                                             entry.offset + entry.bytes <= header_.sections_offset;
  if (!placed || entry.bytes > compressed_bound(header_.blocking.block_words * bytes_per_word)) {
    throw DamagedTable(path_, fmt::format("the index entry of block {} is damaged", block));
  }
  frame.resize(entry.bytes);
  if (!frame.empty()) read(from, entry.offset, frame);
  if (checksum(frame, seed_ + block) != entry.checksum) {
    throw DamagedTable(path_, fmt::format("block {} fails its checksum", block));
  }
}

void TableFile::read_index(std::uint32_t first, std::span<std::uint8_t> out) const {
  read(*file(), header_bytes + std::uint64_t{first} * index_entry_bytes, out);
}

void TableFile::read_block(std::uint32_t block, std::span<std::uint8_t> out) const {
  std::array<std::uint8_t, index_entry_bytes> entry{};
  read_index(block, entry);
  read_block(block, decode_index_entry(entry), out);
}

void TableFile::read_block(std::uint32_t block, const IndexEntry& entry, std::span<std::uint8_t> out) const {
  thread_local std::vector<std::uint8_t> frame;
  read_frame(*file(), block, entry, frame);
  if (frame.empty() && header_.content == Content::values) {
    std::ranges::fill(out, 0);
  } else if (frame.empty() ? !out.empty() : !decompress(frame, out)) {
    throw DamagedTable(path_, fmt::format("block {} does not decode to its size", block));
  }
}

void TableFile::check() const {
  static_cast<void>(sections());
  const auto open = file();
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
    read_frame(*open, block,
               decode_index_entry(Bytes(index).subspan(block % entries_per_read * index_entry_bytes)), frame);
    covered += frame.size();
  }
  if (covered != header_.sections_offset) throw DamagedTable(path_, "its blocks do not fill the file");
}

std::size_t count_bits(std::span<const std::uint64_t> words) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) return count_by_instruction(words);
#endif
  return count_words(words);
}

void read_batch(const TableFile& values, const TableFile* depths, std::uint32_t batch, Rows& rows) {
  const Blocking& blocking = values.header().blocking;
  rows.bits.resize(std::size_t{blocking.rows_in(batch)} * blocking.shape.row_words());
  std::size_t filled = 0;
  for (std::uint32_t part = 0; part < blocking.parts(); ++part) {
    const std::uint32_t block = batch * blocking.parts() + part;
    const auto words =
        std::span(rows.bits).subspan(std::size_t{part} * blocking.block_words, blocking.words_in(block));
    values.read_block(block, {reinterpret_cast<std::uint8_t*>(words.data()), words.size_bytes()});
    if (depths == nullptr) continue;
    const std::size_t size = count_bits(words) * depths->header().depth_bytes;
    rows.depths.resize(filled + size);
    depths->read_block(block, std::span(rows.depths).subspan(filled));
    filled += size;
  }
  rows.depths.resize(filled);
  const std::size_t row_words = blocking.shape.row_words();
  for (std::size_t end = row_words; end <= rows.bits.size(); end += row_words) {
    if (blocking.shape.marks_padding(rows.bits[end - 1]))
      throw DamagedTable(values.path(), "a bit is set past the end of a row");
  }
}

void read_rows(const TableFile& values, const TableFile* depths, std::uint32_t first, std::uint32_t count,
               Rows& rows) {
  const Blocking& blocking = values.header().blocking;
  if (first % blocking.batch_rows == 0 && count <= blocking.batch_rows)
    return read_batch(values, depths, first / blocking.batch_rows, rows);
  const std::size_t row_words = blocking.shape.row_words();
  const std::size_t depth_bytes = depths != nullptr ? depths->header().depth_bytes : 0;
  rows.bits.clear();
  rows.depths.clear();
  Rows part;
  for (std::uint32_t row = first; row < first + count; row += blocking.batch_rows) {
    read_batch(values, depths, row / blocking.batch_rows, part);
    const auto before = std::span(part.bits).first(row % blocking.batch_rows * row_words);
    rows.bits.insert(rows.bits.end(), part.bits.data() + before.size(), part.bits.data() + part.bits.size());
    rows.depths.insert(rows.depths.end(), part.depths.data() + count_bits(before) * depth_bytes,
                       part.depths.data() + part.depths.size());
  }
}

void check_pair(const TableFile& values, const TableFile& depths) {
  const TableHeader& first = values.header();
  const TableHeader& second = depths.header();
  const bool cut_alike = first.blocking.batch_rows == second.blocking.batch_rows &&
                         first.blocking.block_words == second.blocking.block_words;
  if (first.values_hash != second.values_hash || (first.has_blocks() && second.has_blocks() && !cut_alike)) {
    throw DamagedTable(depths.path(), fmt::format("it was not written for the values in {}",
                                                  values.path().filename().string()));
  }
}

}  // namespace morris
