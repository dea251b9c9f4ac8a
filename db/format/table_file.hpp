// Reads one table file.
#pragma once

#include <memory>

#include "db/format/byte_source.hpp"
#include "db/format/format.hpp"

namespace morris {

/// Every byte that a TableFile returns has passed a checksum, or it throws DamagedTable. Safe to share
/// between threads.
class TableFile {
 public:
  /// Reads the header.
  explicit TableFile(std::unique_ptr<ByteSource> source);

  [[nodiscard]] const ByteSource& source() const { return *source_; }
  [[nodiscard]] const std::filesystem::path& name() const { return source_->name(); }
  [[nodiscard]] const TableHeader& header() const { return header_; }
  [[nodiscard]] Sections sections() const;
  /// The sections as they are stored.
  [[nodiscard]] std::vector<std::uint8_t> section_bytes() const;

  /// `out` must have the block's exact size: its words, or a measure for each bit set in them.
  void read_block(std::uint32_t block, std::span<std::uint8_t> out) const;
  /// Reads entries of the index, from that of block `first`, for a reader that keeps them.
  void read_index(std::uint32_t first, std::span<std::uint8_t> out) const;
  /// Reads a block whose entry of the index is at hand.
  void read_block(std::uint32_t block, const IndexEntry& entry, std::span<std::uint8_t> out) const;
  /// Reads such a block as it is stored.
  void read_frame(std::uint32_t block, const IndexEntry& entry, std::vector<std::uint8_t>& frame) const;

  /// Checks each checksum, and so each byte of the file, without decompressing.
  void check() const;

 private:
  void read(std::uint64_t offset, std::span<std::uint8_t> out) const;

  std::unique_ptr<ByteSource> source_;
  TableHeader header_;
  std::uint64_t seed_ = 0;
};

/// A table's files. The values are always there, and the metric may be null.
struct TableFiles {
  /// Throws DamagedTable unless the metric was written for these values.
  TableFiles(std::unique_ptr<TableFile> its_values, std::unique_ptr<TableFile> its_metric);

  /// Whether the entries can be read, rather than derived.
  [[nodiscard]] bool stored(bool with_metric) const {
    return values->header().has_blocks() && (!with_metric || metric->header().has_blocks());
  }
  [[nodiscard]] bool stores_metric() const { return metric && stored(true); }
  [[nodiscard]] const Blocking& blocking() const { return values->header().blocking; }
  [[nodiscard]] int metric_bytes() const { return metric ? metric->header().metric_bytes : 0; }

  std::unique_ptr<TableFile> values;
  std::unique_ptr<TableFile> metric;
};

std::size_t count_bits(std::span<const std::uint64_t> words);

/// Reads a batch of rows (see Blocking). `metric` may be null; otherwise it must have passed `check_pair`.
void read_batch(const TableFile& values, const TableFile* metric, std::uint32_t batch, Rows& rows);

/// Reads `count` rows from `first`, which make a batch in some other blocking of the table. More rows may
/// follow them in `rows`.
void read_rows(const TableFile& values, const TableFile* metric, std::uint32_t first, std::uint32_t count,
               Rows& rows);

/// Throws DamagedTable unless the metric was written for these values.
void check_pair(const TableFile& values, const TableFile& metric);

}  // namespace morris
