// Reads one table file.
#pragma once

#include <memory>
#include <optional>

#include "db/format/format.hpp"
#include "platform/pooled_file.hpp"

namespace morris {

/// Every byte that it returns has passed a checksum, or it throws DamagedTable. Safe to share between
/// threads.
class TableFile {
 public:
  /// Null if there is no such file.
  static std::unique_ptr<TableFile> open(const std::filesystem::path& path);

  /// `keep_open` is for a file that is about to be renamed.
  explicit TableFile(File file, bool keep_open = false);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const TableHeader& header() const { return header_; }
  [[nodiscard]] Sections sections() const;

  /// `out` must have the block's exact size: its words, or a depth for each bit set in them.
  void read_block(std::uint32_t block, std::span<std::uint8_t> out) const;
  /// The same in two steps, for a reader that keeps parts of the index: its entries from that of block
  /// `first`.
  void read_index(std::uint32_t first, std::span<std::uint8_t> out) const;
  void read_block(std::uint32_t block, const IndexEntry& entry, std::span<std::uint8_t> out) const;

  /// Checks each checksum, and so each byte of the file, without decompressing.
  void check() const;

  /// Gives up the descriptor, which would keep a replaced file on the disk.
  void close() const { pooled_.close(); }

 private:
  /// Opens it again if need be.
  [[nodiscard]] std::shared_ptr<const File> file() const;
  void read(const File& from, std::uint64_t offset, std::span<std::uint8_t> out) const;
  void read_frame(const File& from, std::uint32_t block, const IndexEntry& entry,
                  std::vector<std::uint8_t>& frame) const;

  std::filesystem::path path_;
  std::array<std::uint8_t, header_bytes> stored_header_{};
  TableHeader header_;
  std::uint64_t seed_ = 0;
  std::shared_ptr<const File> kept_open_;
  mutable PooledFile pooled_;
};

std::size_t count_bits(std::span<const std::uint64_t> words);

/// Reads a batch of rows (see Blocking). `depths` may be null; otherwise it must have passed `check_pair`.
void read_batch(const TableFile& values, const TableFile* depths, std::uint32_t batch, Rows& rows);

/// The same for a batch of any other blocking of the table. More rows may follow it.
void read_rows(const TableFile& values, const TableFile* depths, std::uint32_t first, std::uint32_t count,
               Rows& rows);

/// Throws DamagedTable unless the depths were written for these values.
void check_pair(const TableFile& values, const TableFile& depths);

}  // namespace morris
