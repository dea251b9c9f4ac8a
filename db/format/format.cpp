#include "db/format/format.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <string_view>

namespace morris {
namespace {

constexpr std::uint64_t little_endian(std::string_view text) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    value |= std::uint64_t{static_cast<std::uint8_t>(text[i])} << 8 * i;
  return value;
}

constexpr std::uint64_t magic = little_endian("MORRISTB");
constexpr std::uint64_t rules_tag = little_endian("RULE");
constexpr std::uint64_t histogram_tag = little_endian("HIST");
constexpr std::uint64_t longest_tag = little_endian("LONG");
constexpr std::uint64_t endgames_tag = little_endian("ENDS");
constexpr std::uint64_t zstd_codec = 1;

// The bytes of the header that say which table this is and how it is cut.
constexpr std::size_t identity_offset = 16;
constexpr std::size_t identity_bytes = 32;

class Writer {
 public:
  void put(std::uint64_t value, int width) {
    for (int i = 0; i < width; ++i) bytes_.push_back(static_cast<std::uint8_t>(value >> 8 * i));
  }

  [[nodiscard]] const std::vector<std::uint8_t>& bytes() const { return bytes_; }

 private:
  std::vector<std::uint8_t> bytes_;
};

/// Reads little-endian numbers. The caller sees to it that the bytes are there.
class Reader {
 public:
  explicit Reader(Bytes bytes) : rest_(bytes) {}

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  Bytes take(std::size_t size) {
    const Bytes taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  template <class T = std::uint64_t>
  T get(std::size_t width) {
    std::uint64_t value = 0;
    const Bytes bytes = take(width);
    for (std::size_t i = 0; i < width; ++i) value |= std::uint64_t{bytes[i]} << 8 * i;
    return static_cast<T>(value);
  }

 private:
  Bytes rest_;
};

bool is_consistent(const TableHeader& header) {
  const Blocking& blocking = header.blocking;
  const TableShape& shape = blocking.shape;
  const std::uint32_t most_sets = binomial(max_points, max_points / 2);
  const bool shaped =
      shape.rows > 0 && shape.rows <= most_sets && shape.columns > 0 && shape.columns <= most_sets;
  const bool cut = std::has_single_bit(blocking.batch_rows) && blocking.block_words >= 8 &&
                   blocking.block_words <= max_block_words &&
                   (blocking.batch_rows == 1 ||
                    std::uint64_t{blocking.batch_rows} * shape.row_words() <= blocking.block_words);
  const bool wide = header.content == Content::values
                        ? header.metric_bytes == 0
                        : allows_metric_bytes(header.table, header.metric_bytes);
  return shaped && cut && wide && header.table.kind <= table_kinds.back() &&
         header.content <= Content::metric && header.storage <= Storage::temporary &&
         header.sections_bytes <= max_sections_bytes && header.sections_offset >= header.blocks_offset() &&
         header.sections_offset < std::uint64_t{1} << 40;
}

}  // namespace

Blocking Blocking::choose(const TableShape& shape, std::uint32_t block_words, std::uint32_t max_rows) {
  const std::uint32_t fitting = std::min(block_words / shape.row_words(), max_rows);
  if (fitting > 0) return {shape, std::bit_floor(fitting), block_words};
  const std::uint32_t parts = Blocking{shape, 1, block_words}.parts();
  return {shape, 1, (shape.row_words() + parts - 1) / parts};
}

std::array<std::uint8_t, header_bytes> encode(const TableHeader& header) {
  Writer out;
  out.put(magic, 8);
  out.put(format_version, 4);
  out.put(static_cast<std::uint64_t>(header.storage), 4);
  out.put(header.fingerprint, 8);
  const Subspace& subspace = header.table.subspace;
  for (const int pieces : {subspace.mover, subspace.other, subspace.mover_hand, subspace.other_hand}) {
    out.put(pieces, 1);
  }
  out.put(static_cast<std::uint64_t>(header.table.kind), 1);
  out.put(static_cast<std::uint64_t>(header.content), 1);
  out.put(zstd_codec, 1);
  out.put(header.metric_bytes, 1);
  out.put(header.blocking.shape.rows, 4);
  out.put(header.blocking.shape.columns, 4);
  out.put(header.blocking.batch_rows, 4);
  out.put(header.blocking.block_words, 4);
  out.put(header.count, 8);
  out.put(header.values_hash, 8);
  out.put(header.metric_hash, 8);
  out.put(header.sections_offset, 8);
  out.put(header.sections_bytes, 4);
  out.put(0, 4);
  out.put(header.sections_checksum, 8);
  out.put(0, 8);
  out.put(checksum(out.bytes()), 8);
  std::array<std::uint8_t, header_bytes> bytes{};
  std::copy_n(out.bytes().begin(), header_bytes, bytes.begin());
  return bytes;
}

TableHeader decode_header(Bytes bytes, const std::filesystem::path& file) {
  if (bytes.size() < header_bytes)
    throw DamagedTable(file, bytes.empty() ? "the file is empty" : "the file is truncated");
  Reader in(bytes);
  if (in.get(8) != magic) throw DamagedTable(file, "this is not a morris table");
  const auto version = in.get(4);
  const bool intact =
      Reader(bytes.subspan(header_bytes - 8)).get(8) == checksum(bytes.first(header_bytes - 8));
  if (version > format_version) {
    const std::string cause =
        fmt::format("its format version, {}, is newer than the {} that this program reads{}", version,
                    format_version, intact ? "" : ", or its header is damaged");
    if (intact) throw NewerTable(file, cause);
    throw DamagedTable(file, cause);
  }
  if (!intact) throw DamagedTable(file, "the header fails its checksum");

  TableHeader header;
  header.storage = in.get<Storage>(1);
  in.take(3);
  header.fingerprint = in.get(8);
  header.table.subspace = {in.get<int>(1), in.get<int>(1), in.get<int>(1), in.get<int>(1)};
  header.table.kind = in.get<TableKind>(1);
  header.content = in.get<Content>(1);
  if (in.get(1) != zstd_codec) throw NewerTable(file, "its codec is newer than this program");
  header.metric_bytes = in.get<int>(1);
  header.blocking = {{in.get<std::uint32_t>(4), in.get<std::uint32_t>(4)},
                     in.get<std::uint32_t>(4),
                     in.get<std::uint32_t>(4)};
  header.count = in.get(8);
  header.values_hash = in.get(8);
  header.metric_hash = in.get(8);
  header.sections_offset = in.get(8);
  header.sections_bytes = in.get<std::uint32_t>(4);
  in.take(4);
  header.sections_checksum = in.get(8);
  if (version == 0 || !is_consistent(header)) throw DamagedTable(file, "the header contradicts itself");
  return header;
}

std::vector<std::uint8_t> encode(const Sections& sections, Content content) {
  Writer out;
  const auto begin = [&](std::uint64_t tag, std::size_t size) {
    out.put(tag, 4);
    out.put(size, 4);
  };
  begin(rules_tag, sections.rules.size());
  for (const char letter : sections.rules) out.put(static_cast<std::uint8_t>(letter), 1);
  if (content == Content::metric) {
    begin(histogram_tag, 8 * sections.histogram.size());
    for (const std::uint64_t positions : sections.histogram) out.put(positions, 8);
    begin(longest_tag, 8);
    out.put(sections.longest.row, 4);
    out.put(sections.longest.column, 4);
  }
  if (content == Content::metric && sections.endgames.top() > 0) {
    begin(endgames_tag, 2 * sections.endgames.ascending().size());
    for (const auto& [own, other] : sections.endgames.ascending()) {
      out.put(own, 1);
      out.put(other, 1);
    }
  }
  return out.bytes();
}

Sections decode_sections(Bytes bytes, Content content, const std::filesystem::path& file) {
  Sections sections;
  std::vector<PieceCounts> endgames;
  for (Reader in(bytes); in.left() > 0;) {
    if (in.left() < 8) throw DamagedTable(file, "a section is cut short");
    const auto tag = in.get(4);
    const auto size = in.get(4);
    if (size > in.left()) throw DamagedTable(file, "a section is cut short");
    const Bytes payload = in.take(size);
    Reader fields(payload);
    if (tag == rules_tag) sections.rules.assign(payload.begin(), payload.end());
    if (content == Content::values) continue;
    while (tag == histogram_tag && fields.left() >= 8) sections.histogram.push_back(fields.get(8));
    if (tag == longest_tag && size >= 8)
      sections.longest = {fields.get<std::uint32_t>(4), fields.get<std::uint32_t>(4)};
    for (std::size_t i = 1; tag == endgames_tag && i < payload.size(); i += 2)
      endgames.emplace_back(payload[i - 1], payload[i]);
  }
  sections.endgames = EndgameOrder(std::move(endgames));
  return sections;
}

std::array<std::uint8_t, index_entry_bytes> encode(const IndexEntry& entry) {
  const std::array<std::uint64_t, 2> words = {entry.offset | std::uint64_t{entry.bytes} << 40,
                                              entry.checksum};
  return std::bit_cast<std::array<std::uint8_t, index_entry_bytes>>(words);
}

IndexEntry decode_index_entry(Bytes bytes) {
  Reader in(bytes);
  return {in.get(5), in.get<std::uint32_t>(3), in.get(8)};
}

std::uint64_t checksum(Bytes bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t block_seed(const TableHeader& header) {
  const auto bytes = encode(header);
  return checksum(Bytes(bytes).subspan(identity_offset, identity_bytes));
}

std::uint64_t row_values_hash(std::uint32_t row, std::span<const std::uint64_t> bits) {
  return checksum(bytes_of(bits), row);
}

std::uint64_t row_metric_hash(std::uint32_t row, Bytes metric, int metric_bytes) {
  if (metric_bytes == 1) return checksum(metric, row);
  std::uint8_t high = 0;
  for (std::size_t i = 0; i < metric.size() / 2; ++i) high |= metric[2 * i + 1];
  return high != 0 ? checksum(metric, row) : checksum(low_bytes(metric), row);
}

std::vector<std::uint8_t> low_bytes(Bytes pairs) {
  std::vector<std::uint8_t> low(pairs.size() / 2);
  std::uint8_t* __restrict out = low.data();
  for (std::size_t i = 0; i < pairs.size() / 2; ++i) out[i] = pairs[2 * i];
  return low;
}

}  // namespace morris
