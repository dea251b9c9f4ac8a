// The bundle, as docs/format.md specifies it: all of a game's tables in one file, NAME.morris.
//
// Its content is a header, a directory, and each table's index and blocks. The content is cut into small
// pages, each with a checksum that ties it to its bundle and its place. So any page can be trusted by itself,
// whether it comes from a host, a cache or an unfinished download.
#pragma once

#include <map>

#include "db/format/format.hpp"

namespace morris {

inline constexpr std::uint32_t bundle_version = 1;
inline constexpr std::size_t page_bytes = 1024;
inline constexpr std::size_t page_content_bytes = page_bytes - 8;
inline constexpr std::size_t bundle_header_bytes = 48;

using Page = std::array<std::uint8_t, page_bytes>;

struct PageRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  [[nodiscard]] std::uint64_t end() const { return first + count; }
};

/// The pages that hold these bytes of the content. `size` must not be 0.
constexpr PageRange pages_holding(std::uint64_t offset, std::uint64_t size) {
  const std::uint64_t first = offset / page_content_bytes;
  return {first, (offset + size - 1) / page_content_bytes - first + 1};
}

inline std::span<std::uint8_t> writable_bytes(std::span<Page> pages) {
  return {reinterpret_cast<std::uint8_t*>(pages.data()), pages.size_bytes()};
}

/// Gives a page its checksum, as page `number` of the bundle `id`.
void seal(Page& page, std::uint64_t id, std::uint64_t number);
/// `page` must have `page_bytes`.
bool is_sealed(Bytes page, std::uint64_t id, std::uint64_t number);

struct BundleHeader {
  /// A hash of all the rest, so two bundles with one id have the same bytes.
  std::uint64_t id = 0;
  std::uint64_t content_bytes = 0;
  std::uint64_t fingerprint = 0;
  /// The size of the directory as it is stored, and once it is decompressed.
  std::uint32_t stored_directory_bytes = 0;
  std::uint32_t directory_bytes = 0;

  [[nodiscard]] std::uint64_t pages() const { return pages_holding(0, content_bytes).count; }
};

std::array<std::uint8_t, bundle_header_bytes> encode(const BundleHeader& header);
/// Takes the start of a file, of at least a page if it has one. Throws DamagedTable, naming `file`.
BundleHeader decode_bundle_header(Bytes start, const std::filesystem::path& file);

/// What a bundle holds. It has each table's header and sections, so that opening or counting a table reads
/// nothing more.
struct Directory {
  struct Member {
    /// The start and the end of the table's file.
    std::array<std::uint8_t, header_bytes> header{};
    std::vector<std::uint8_t> sections;
    /// The place in the bundle's content of what lies between those: the index and the blocks.
    std::uint64_t body_offset = 0;
    std::uint64_t body_bytes = 0;
  };

  /// The game, as JSON.
  std::string definition;
  std::map<FileId, Member> members;
};

/// The bodies' places are not stored, since they follow from the order and the headers.
std::vector<std::uint8_t> encode(const Directory& directory);
/// Takes the directory as it is stored. Throws DamagedTable, naming `file`.
Directory decode_directory(Bytes stored, const BundleHeader& header, const std::filesystem::path& file);

}  // namespace morris
