#include "solver/retrograde/depths/held_columns.hpp"

#include <algorithm>
#include <numeric>

namespace morris {
namespace {

constexpr std::uint32_t group_header = 3;

}  // namespace

HeldColumns::HeldColumns(std::span<const Column> columns, Scratch& scratch) {
  if (columns.empty()) return;
  auto& [places, levels, sorted, stream] = scratch;
  places.assign(*std::max_element(levels.data(), levels.data() + columns.size()) + 2, 0);
  for (std::size_t i = 0; i < columns.size(); ++i) ++places[levels[i] + 1];
  std::partial_sum(places.begin(), places.end(), places.begin());
  sorted.resize(std::max(sorted.size(), columns.size()));
  for (std::size_t i = 0; i < columns.size(); ++i) sorted[places[levels[i]]++] = columns[i];

  stream.clear();
  const Column* first = sorted.data();
  for (std::size_t level = 0; level < places.size(); ++level) {
    for (const Column* const end = sorted.data() + places[level]; first < end;) {
      const std::uint32_t high = first->bits() >> 16;
      const Column* last =
          std::partition_point(first, end, [&](Column column) { return column.bits() >> 16 == high; });
      const std::size_t start = stream.size();
      stream.resize(start + group_header + (last - first));
      stream[start] = static_cast<std::uint16_t>(level);
      stream[start + 1] = static_cast<std::uint16_t>(high);
      stream[start + 2] = static_cast<std::uint16_t>(last - first);
      std::transform(first, last, &stream[start + group_header],
                     [](Column column) { return static_cast<std::uint16_t>(column.bits()); });
      first = last;
    }
  }
  stream_ = stream;
  next_level_ = stream_.front();
}

Column* HeldColumns::release(Column* out) {
  while (read_ < stream_.size() && stream_[read_] == next_level_) {
    const std::uint32_t high = std::uint32_t{stream_[read_ + 1]} << 16;
    const auto lows = std::span(stream_).subspan(read_ + group_header, stream_[read_ + 2]);
    for (const std::uint16_t low : lows) *out++ = Column(high | low);
    read_ += group_header + lows.size();
  }
  next_level_ = read_ < stream_.size() ? stream_[read_] : never;
  return out;
}

}  // namespace morris
