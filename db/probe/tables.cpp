#include "db/probe/tables.hpp"

#include <cstring>

namespace morris {

Tables::Tables(Folder folder, std::size_t cache_bytes)
    : folder_(std::move(folder)), cache_(cache_bytes), slots_(std::size_t{4} * side_states * side_states) {}

const Tables::Open* Tables::first_find(const FileId& file) {
  std::unique_ptr<TableFile> table = folder_.find(file);
  if (!table) return nullptr;
  if (file.content == Content::depths) {
    const Open* values = find({file.table, Content::values});
    if (values == nullptr) return nullptr;
    check_pair(*values->file, *table);
  }
  const std::scoped_lock lock(opening_);
  std::atomic<const Open*>& slot = slots_[slot_of(file)];
  const TableHeader header = table->header();
  if (slot == nullptr) {
    opened_.push_back(
        {std::move(table), slot_of(file), header.blocking, header.depth_bytes, header.has_blocks()});
    slot = &opened_.back();
  }
  return slot;
}

template <class Read>
auto Tables::use_values(const Open& values, std::uint32_t block, Read&& read) {
  const auto load = [&] {
    Block words(values.blocking.words_in(block));
    values.file->read_block(block, {words.bytes(), 8 * words.size()});
    return words;
  };
  return cache_.use(values.number << 32 | block, load, read);
}

Tables::Mark Tables::mark(const Open& values, Entry entry) {
  const Blocking& blocking = values.blocking;
  std::uint32_t block = entry.row >> std::countr_zero(blocking.batch_rows);
  std::uint32_t word =
      (entry.row & (blocking.batch_rows - 1)) * blocking.shape.row_words() + entry.column / 64;
  if (blocking.shape.row_words() > blocking.block_words) {
    block = block * blocking.parts() + word / blocking.block_words;
    word %= blocking.block_words;
  }
  // The block of depths is often wanted next. Its file's number follows this one's.
  cache_.prefetch((values.number + 1) << 32 | block);
  const std::uint64_t bits =
      use_values(values, block, [&](const Block& words) { return words.words()[word]; });
  return {block, word, bits << (63 - entry.column % 64)};
}

// In the cache, a block of depths begins with a count for each word of the values: the bits set before that
// word.
int Tables::depth(const Open& values, const Open& depths, const Mark& mark) {
  const int depth_bytes = depths.depth_bytes;
  const Blocking& blocking = values.blocking;
  const std::size_t rank_bytes =
      std::size_t{4} * std::min(blocking.block_words, blocking.batch_rows * blocking.shape.row_words());
  const auto load = [&] {
    std::vector<std::uint32_t> ranks(rank_bytes / 4);
    const std::uint32_t total = use_values(values, mark.block, [&](const Block& words) {
      std::uint32_t before = 0;
      for (std::size_t word = 0; word < words.size(); ++word) {
        ranks[word] = before;
        before += count_word(words.words()[word]);
      }
      return before;
    });
    const std::size_t size = std::size_t{total} * depth_bytes;
    Block block((rank_bytes + size + 7) / 8);
    std::memcpy(block.bytes(), ranks.data(), rank_bytes);
    depths.file->read_block(mark.block, {block.bytes() + rank_bytes, size});
    return block;
  };
  return cache_.use(depths.number << 32 | mark.block, load, [&](const Block& block) {
    std::uint32_t before = 0;
    std::memcpy(&before, block.bytes() + std::size_t{4} * mark.word, sizeof before);
    return depth_at(block.bytes() + rank_bytes, before + count_word(mark.bits) - 1, depth_bytes);
  });
}

}  // namespace morris
