#include "db/table/table_file.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <atomic>

#include "db/table/codec.hpp"

namespace morris {
namespace {

std::atomic<std::uint64_t> descriptors_held = 0;

/// A game has thousands of files, and the program that links us needs descriptors too.
bool may_hold_descriptor() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_NOFILE, &limit) == 0 && descriptors_held < limit.rlim_cur / 2;
}

}  // namespace

std::unique_ptr<TableFile> TableFile::open(const std::filesystem::path& path) {
  std::optional<File> file = File::open(path);
  return file ? std::make_unique<TableFile>(std::move(*file)) : nullptr;
}

TableFile::TableFile(File file, bool keep_open) : path_(file.path()) {
  const std::uint64_t size = file.size();
  std::array<std::uint8_t, header_bytes> bytes{};
  header_ = decode_header(Bytes(bytes).first(size == 0 ? 0 : file.read(0, bytes)), path_);
  if (size != header_.file_bytes()) {
    throw DamagedTable(path_, fmt::format("the file is {}: it has {} bytes, and its header says {}",
                                          size < header_.file_bytes() ? "truncated" : "too long", size,
                                          header_.file_bytes()));
  }
  seed_ = block_seed(header_);
  if (keep_open || (header_.has_blocks() && may_hold_descriptor())) {
    file_ = std::move(file);
    ++descriptors_held;
  }
}

TableFile::~TableFile() {
  if (file_) --descriptors_held;
}

void TableFile::read(std::uint64_t offset, std::span<std::uint8_t> out) const {
  const std::optional<File> reopened = file_ ? std::nullopt : File::open(path_);
  const std::optional<File>& file = file_ ? file_ : reopened;
  if (!file) throw DamagedTable(path_, "the file was removed while in use");
  if (file->read(offset, out) != out.size()) throw DamagedTable(path_, "the file is truncated");
}

Sections TableFile::sections() const {
  std::vector<std::uint8_t> bytes(header_.sections_bytes);
  read(header_.sections_offset, bytes);
  if (checksum(bytes) != header_.sections_checksum)
    throw DamagedTable(path_, "the sections fail their checksum");
  Sections sections = decode_sections(bytes, header_.content, path_);
  const TableShape& shape = header_.blocking.shape;
  if (sections.longest.row >= shape.rows || sections.longest.column >= shape.columns) {
    throw DamagedTable(path_, "its longest example lies outside the table");
  }
  return sections;
}

void TableFile::read_frame(std::uint32_t block, const IndexEntry& entry,
                           std::vector<std::uint8_t>& frame) const {
  const std::size_t bytes_per_word = header_.content == Content::values ? 8 : 64 * header_.depth_bytes;
  const bool placed = entry.bytes == 0 ? entry.offset == 0
                                       : entry.offset >= header_.blocks_offset() &&
                                             entry.offset + entry.bytes <= header_.sections_offset;
  if (!placed || entry.bytes > compressed_bound(header_.blocking.block_words * bytes_per_word)) {
    throw DamagedTable(path_, fmt::format("the index entry of block {} is damaged", block));
  }
  frame.resize(entry.bytes);
  if (!frame.empty()) read(entry.offset, frame);
  if (checksum(frame, seed_ + block) != entry.checksum) {
    throw DamagedTable(path_, fmt::format("block {} fails its checksum", block));
  }
}

void TableFile::read_block(std::uint32_t block, std::span<std::uint8_t> out) const {
  std::array<std::uint8_t, index_entry_bytes> entry{};
  read(header_bytes + std::uint64_t{block} * index_entry_bytes, entry);
  thread_local std::vector<std::uint8_t> frame;
  read_frame(block, decode_index_entry(entry), frame);
  if (frame.empty() && header_.content == Content::values) {
    std::ranges::fill(out, 0);
  } else if (frame.empty() ? !out.empty() : !decompress(frame, out)) {
    throw DamagedTable(path_, fmt::format("block {} does not decode to its size", block));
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
      read(header_bytes + std::uint64_t{block} * index_entry_bytes, index);
    }
    read_frame(block, decode_index_entry(Bytes(index).subspan(block % entries_per_read * index_entry_bytes)),
               frame);
    covered += frame.size();
  }
  if (covered != header_.sections_offset) throw DamagedTable(path_, "its blocks do not fill the file");
}

std::size_t count_bits(std::span<const std::uint64_t> words) {
  std::size_t total = 0;
  for (const std::uint64_t word : words) total += count_word(word);
  return total;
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
