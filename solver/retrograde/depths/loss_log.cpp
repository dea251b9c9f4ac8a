#include "solver/retrograde/depths/loss_log.hpp"

#include <cstring>

namespace morris {
namespace {

constexpr std::size_t words_held_per_tile = 2048;
constexpr std::size_t header_words = 2;

constexpr std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(Word) - 1) / sizeof(Word); }

}  // namespace

std::size_t LossLog::bytes_held(std::size_t rows) {
  return (rows / tile_rows_for(rows) + 1) * words_held_per_tile * sizeof(Word);
}

LossLog::LossLog(const StepShape& shape)
    : shape_(shape),
      tile_rows_(tile_rows_for(shape.rows.size())),
      scratch_(shape.context.store.create_scratch()),
      tiles_((shape.rows.size() + tile_rows_ - 1) / tile_rows_),
      inverses_(shape.words) {}

/// `note` has room for the header at its start, and may be longer than that says.
void LossLog::append(const Header& header, std::vector<Word>& note) {
  static_assert(sizeof header == header_words * sizeof(Word));
  std::memcpy(note.data(), &header, sizeof header);
  const auto words = std::span(note).first(header_words + header.words);
  Tile& tile = tiles_[header.row / tile_rows_];
  const auto spill = [&](std::span<const Word> some) {
    tile.spilled.push_back(scratch_->append(std::as_bytes(some)));
  };
  if (words.size() > words_held_per_tile) return spill(words);
  if (tile.latest.size() + words.size() > words_held_per_tile) {
    spill(tile.latest);
    tile.latest.clear();
  }
  tile.latest.reserve(std::bit_ceil(tile.latest.size() + words.size()));
  tile.latest.insert(tile.latest.end(), words.begin(), words.end());
}

void LossLog::add(std::uint32_t row, int level, std::span<const Column> columns) {
  std::vector<Word>& note = notes_.mine();
  const auto words = static_cast<std::uint32_t>(words_for(columns.size_bytes()));
  note.resize(std::max(note.size(), header_words + words));
  std::memcpy(&note[header_words], columns.data(), columns.size_bytes());
  append({row, level, static_cast<std::uint32_t>(columns.size()), words}, note);
}

// The table is inverted, which makes an empty byte look like a depth that is not won, so that `pack` drops
// it.
void LossLog::add(std::uint32_t row, int level, const Word* table) {
  std::vector<Word>& inverse = inverses_.mine();
  std::transform(table, table + shape_.words, inverse.begin(), std::bit_not());
  const std::size_t marks = shape_.words / 8;
  std::vector<Word>& note = notes_.mine();
  note.resize(std::max(note.size(), header_words + marks + shape_.words + words_for(slack)));
  const std::size_t bytes = shape_.context.kernels.narrow.pack(
      reinterpret_cast<const std::uint8_t*>(inverse.data()), sizeof(Word) * shape_.words, &note[header_words],
      reinterpret_cast<std::uint8_t*>(&note[header_words + marks]));
  append({row, level, 0, static_cast<std::uint32_t>(marks + words_for(bytes))}, note);
}

void LossLog::others(const Note& note, Word* table) const {
  const std::size_t marks = shape_.words / 8;
  shape_.context.kernels.narrow.unpack(note.table.first(marks),
                                       reinterpret_cast<const std::uint8_t*>(note.table.data() + marks),
                                       reinterpret_cast<std::uint8_t*>(table));
}

void LossLog::read(std::uint32_t tile, Page& page) const {
  const auto& [spilled, latest] = tiles_[tile];
  std::size_t size = latest.size();
  for (const Extent& part : spilled) size += words_for(part.size);
  page.words.resize(std::max(page.words.size(), size + words_for(slack)));
  Word* end = std::ranges::copy(latest, page.words.data()).out;
  for (const Extent& part : spilled) {
    scratch_->read(part, reinterpret_cast<std::byte*>(end));
    end += words_for(part.size);
  }

  page.notes.resize(tile_rows_);
  for (std::vector<Note>& notes : page.notes) notes.clear();
  for (const Word* next = page.words.data(); next != end;) {
    Header header;
    std::memcpy(static_cast<void*>(&header), next, sizeof header);
    next += header_words;
    page.notes[header.row % tile_rows_].push_back({header.level,
                                                   {reinterpret_cast<const Column*>(next), header.columns},
                                                   {next, header.columns == 0 ? header.words : 0}});
    next += header.words;
  }
}

}  // namespace morris
