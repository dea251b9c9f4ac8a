#include "db/probe/tables.hpp"

#include <cstring>
#include <utility>

#include "platform/fork_guard.hpp"

namespace morris {

Tables::Tables(Folder folder, std::size_t cache_bytes)
    : folder_(std::move(folder)),
      cache_(std::make_shared<BlockCache>(cache_bytes)),
      slots_(all_marks.size() * side_states * side_states),
      missed_in_(slots_.size()),
      watch_(folder_.path()) {}

// A stamp is taken before its file is opened, so one that is replaced in between counts as replaced.
Tables::Open* Tables::open_values(const TableId& table) {
  const FileStamp stamp = stamp_of(folder_.path_of({table, Content::values}));
  std::unique_ptr<TableFile> file = folder_.find({table, Content::values});
  if (!file) return nullptr;
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  std::atomic<Open*>& slot = slots_[slot_of(table)];
  if (slot != nullptr) return slot;
  Open& open = opened_.emplace_back();
  open.blocking = file->header().blocking;
  open.number = cache_->take_numbers(2);
  open.stored = file->header().has_blocks();
  open.files[0] = std::move(file);
  open.stamps[0] = stamp;
  return slot = &open;
}

Tables::Held Tables::open_depths(Open& table) {
  const std::uint32_t version = watch_.recent_version();
  if (table.no_depths_in.load(std::memory_order_relaxed) == version) return Held::no;
  const FileId id{table.values().header().table, Content::depths};
  const FileStamp stamp = stamp_of(folder_.path_of(id));
  std::unique_ptr<TableFile> file = folder_.find(id);
  if (!file) {
    table.no_depths_in = version;
    return Held::no;
  }
  check_pair(table.values(), *file);
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  if (table.depths != Held::no) return table.depths;
  if (id.table.draws()) note_endings(*file);
  const Held held = file->header().has_blocks() ? Held::stored : Held::left_out;
  table.depth_bytes = static_cast<std::uint8_t>(file->header().depth_bytes);
  table.files[1] = std::move(file);
  table.stamps[1] = stamp;
  return table.depths = held;
}

void Tables::note_endings(const TableFile& ranks) {
  EndingOrder stated = ranks.sections().endings;
  if (!stated.fits(folder_.definition()) || (endings_.top() > 0 && stated != endings_))
    throw DamagedTable(ranks.path(), "its order of endings is not that of the game");
  if (stated != endings_) endings_ = std::move(stated);
}

Tables::Open* Tables::find_with_depths(const TableId& table) {
  const std::size_t slot = slot_of(table);
  Open* open = slots_[slot].load(std::memory_order_acquire);
  if (open == nullptr) {
    const std::uint32_t version = watch_.recent_version();
    std::atomic<std::uint32_t>& missed_in = missed_in_[slot];
    if (missed_in.load(std::memory_order_relaxed) != version) open = open_values(table);
    if (open == nullptr) missed_in = version;
  }
  return open != nullptr && depths_of(*open) != Held::no ? open : nullptr;
}

void Tables::refresh() {
  const std::uint32_t version = watch_.version_now();
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  if (std::exchange(refreshed_in_, version) == version) return;
  for (std::atomic<Open*>& slot : slots_) drop_if_replaced(slot);
}

void Tables::refresh_after_writing() {
  watch_.note_change();
  refresh();
}

// A file that is overwritten in place leaves its folder unchanged.
void Tables::drop_if_replaced(const std::filesystem::path& file) {
  refresh();
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  if (const auto id = parse_file_name(file.filename().native())) drop_if_replaced(slots_[slot_of(id->table)]);
}

void Tables::drop_if_replaced(std::atomic<Open*>& slot) {
  const Open* open = slot;
  if (open == nullptr) return;
  const auto replaced = [&](std::size_t content) {
    return open->files.at(content) && stamp_of(open->files.at(content)->path()) != open->stamps.at(content);
  };
  if (!replaced(0) && !replaced(1)) return;
  slot = nullptr;
  ++dropped_;
  for (const auto& file : open->files) {
    if (file) file->close();
  }
}

// Entries of the index are cached in pages, which spares most blocks one of their two calls to the system.
void Tables::read_block(const Open& table, Content content, std::uint32_t block,
                        std::span<std::uint8_t> out) {
  constexpr std::uint32_t page_entries = 32;
  constexpr std::uint64_t index_page = std::uint64_t{1} << 63;
  const auto which = static_cast<std::uint32_t>(content);
  const TableFile& file = *table.files.at(which);
  const std::uint32_t first = block / page_entries * page_entries;
  const auto load = [&] {
    const std::size_t size = std::min(page_entries, table.blocking.blocks() - first) * index_entry_bytes;
    Block page(size / 8);
    file.read_index(first, {page.bytes(), size});
    return page;
  };
  const auto entry_in = [&](const Block& page) {
    return decode_index_entry({page.bytes() + (block - first) * index_entry_bytes, index_entry_bytes});
  };
  file.read_block(block,
                  cache_->use(index_page | std::uint64_t{table.number + which} << 32 | first, load, entry_in),
                  out);
}

template <class Read>
auto Tables::use_values(const Open& table, std::uint32_t block, Read&& read) {
  const auto load = [&] {
    Block words(table.blocking.words_in(block));
    read_block(table, Content::values, block, {words.bytes(), 8 * words.size()});
    return words;
  };
  return cache_->use(std::uint64_t{table.number} << 32 | block, load, read);
}

Tables::Mark Tables::mark(const Open& table, Entry entry) {
  const Blocking& blocking = table.blocking;
  std::uint32_t block = entry.row >> std::countr_zero(blocking.batch_rows);
  std::uint32_t word =
      (entry.row & (blocking.batch_rows - 1)) * blocking.shape.row_words() + entry.column / 64;
  if (blocking.shape.row_words() > blocking.block_words) {
    block = block * blocking.parts() + word / blocking.block_words;
    word %= blocking.block_words;
  }
  // The block of depths is often wanted next.
  cache_->prefetch(std::uint64_t{table.number + 1} << 32 | block);
  const std::uint64_t bits =
      use_values(table, block, [&](const Block& words) { return words.words()[word]; });
  return {block, word, bits << (63 - entry.column % 64)};
}

// In the cache, a block of depths begins with a count for each word of the values: the bits set before that
// word.
int Tables::depth(const Open& table, const Mark& mark) {
  const int depth_bytes = table.depth_bytes;
  const Blocking& blocking = table.blocking;
  const std::size_t rank_bytes =
      std::size_t{4} * std::min(blocking.block_words, blocking.batch_rows * blocking.shape.row_words());
  const auto load = [&] {
    thread_local std::vector<std::uint32_t> ranks;
    ranks.resize(rank_bytes / 4);
    const std::uint32_t total = use_values(table, mark.block, [&](const Block& words) {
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
    read_block(table, Content::depths, mark.block, {block.bytes() + rank_bytes, size});
    return block;
  };
  return cache_->use(std::uint64_t{table.number + 1} << 32 | mark.block, load, [&](const Block& block) {
    std::uint32_t before = 0;
    std::memcpy(&before, block.bytes() + std::size_t{4} * mark.word, sizeof before);
    return depth_at(block.bytes() + rank_bytes, before + count_word(mark.bits) - 1, depth_bytes);
  });
}

}  // namespace morris
