#include "db/bundle/bundle_format.hpp"

#include <fmt/format.h>

#include <cstring>
#include <utility>

#include "db/format/codec.hpp"

namespace morris {
namespace {

constexpr std::string_view bundle_magic = "MORRISDB";
constexpr std::size_t bundle_version_offset = 8;
constexpr std::size_t bundle_fields_offset = 16;
constexpr std::uint32_t max_directory_bytes = std::uint32_t{64} << 20;

static_assert(bundle_fields_offset + sizeof(BundleHeader) == bundle_header_bytes &&
                  std::has_unique_object_representations_v<BundleHeader>,
              "the header's members lie in the file as they do in memory");

template <class T>
T stored_at(Bytes bytes, std::size_t offset) {
  std::array<std::uint8_t, sizeof(T)> copy{};
  std::ranges::copy(bytes.subspan(offset, sizeof(T)), copy.begin());
  return std::bit_cast<T>(copy);
}

}  // namespace

void seal(Page& page, std::uint64_t id, std::uint64_t number) {
  const std::uint64_t sum = checksum(Bytes(page).first(page_content_bytes), id + number);
  std::memcpy(&page[page_content_bytes], &sum, sizeof sum);
}

bool is_sealed(Bytes page, std::uint64_t id, std::uint64_t number) {
  return stored_at<std::uint64_t>(page, page_content_bytes) ==
         checksum(page.first(page_content_bytes), id + number);
}

std::array<std::uint8_t, bundle_header_bytes> encode(const BundleHeader& header) {
  std::array<std::uint8_t, bundle_header_bytes> bytes{};
  std::ranges::copy(bundle_magic, bytes.begin());
  std::memcpy(&bytes[bundle_version_offset], &bundle_version, sizeof bundle_version);
  std::memcpy(&bytes[bundle_fields_offset], &header, sizeof header);
  return bytes;
}

BundleHeader decode_bundle_header(Bytes start, const std::filesystem::path& file) {
  if (start.empty()) throw DamagedTable(file, "the file is empty");
  if (!std::ranges::equal(start.first(std::min(start.size(), bundle_magic.size())), bundle_magic))
    throw DamagedTable(file, "this is not a file that `morris pack` wrote");
  if (start.size() < page_bytes) throw DamagedTable(file, "the file is truncated");
  const auto header = stored_at<BundleHeader>(start, bundle_fields_offset);
  if (!is_sealed(start, header.id, 0)) throw DamagedTable(file, "page 0 fails its checksum");
  const auto version = stored_at<std::uint32_t>(start, bundle_version_offset);
  if (version > bundle_version) {
    throw NewerTable(file, fmt::format("its format version, {}, is newer than the {} that this program reads",
                                       version, bundle_version));
  }
  if (version == 0 || std::max(header.directory_bytes, header.stored_directory_bytes) > max_directory_bytes ||
      header.content_bytes < bundle_header_bytes + header.stored_directory_bytes ||
      header.content_bytes >= std::uint64_t{1} << 40)
    throw DamagedTable(file, "the header contradicts itself");
  return header;
}

std::vector<std::uint8_t> encode(const Directory& directory) {
  std::vector<std::uint8_t> out;
  const auto add = [&](Bytes bytes) { std::ranges::copy(bytes, std::back_inserter(out)); };
  const auto size = static_cast<std::uint32_t>(directory.definition.size());
  add(bytes_of(std::span(&size, 1)));
  add(bytes_of(std::span(directory.definition)));
  for (const auto& [file, member] : directory.members) {
    add(member.header);
    add(member.sections);
  }
  return out;
}

Directory decode_directory(Bytes stored, const BundleHeader& header, const std::filesystem::path& file) {
  std::vector<std::uint8_t> whole(header.directory_bytes);
  if (!decompress(stored, whole)) throw DamagedTable(file, "the directory does not decode to its size");
  Bytes rest = whole;
  const auto next = [&](std::size_t size) {
    if (size > rest.size()) throw DamagedTable(file, "the directory is cut short");
    return std::exchange(rest, rest.subspan(size)).first(size);
  };
  const Bytes definition = next(stored_at<std::uint32_t>(next(4), 0));
  Directory directory{.definition = {definition.begin(), definition.end()}};
  std::uint64_t offset = bundle_header_bytes + stored.size();
  while (!rest.empty()) {
    const Bytes start = next(header_bytes);
    const TableHeader table = decode_header(start, file);
    const Bytes sections = next(table.sections_bytes);
    Directory::Member& member = directory.members[{table.table, table.content}];
    std::ranges::copy(start, member.header.begin());
    member.sections.assign(sections.begin(), sections.end());
    member.body_offset = offset;
    member.body_bytes = table.sections_offset - header_bytes;
    offset += member.body_bytes;
  }
  if (offset != header.content_bytes) throw DamagedTable(file, "its tables do not fill the file");
  return directory;
}

}  // namespace morris
