#include "db/probe/tables.hpp"

#include <cstring>
#include <utility>

#include "db/remote/rounds.hpp"
#include "platform/fork_guard.hpp"

namespace morris {

Tables::Tables(const Archive& archive, std::size_t cache_bytes)
    : archive_(archive),
      cache_(std::make_shared<BlockCache>(cache_bytes)),
      slots_(table_kinds.size() * side_states * side_states),
      missed_in_(slots_.size()) {}

Tables::Open* Tables::open_values(const TableId& table) {
  std::unique_ptr<TableFile> file = archive_.find({table, Content::values});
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
  return slot = &open;
}

Tables::Presence Tables::open_metric(Open& table) {
  const std::uint32_t version = archive_.version(/*exact=*/false);
  if (table.no_metric_in.load(std::memory_order_relaxed) == version) return Presence::missing;
  const FileId id{table.values().header().table, Content::metric};
  std::unique_ptr<TableFile> file = archive_.find(id);
  if (!file) {
    table.no_metric_in = version;
    return Presence::missing;
  }
  check_pair(table.values(), *file);
  if (id.table.kind == TableKind::draws) note_endgames(*file);
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  if (table.metric != Presence::missing) return table.metric;
  const Presence presence = file->header().has_blocks() ? Presence::stored : Presence::left_out;
  table.metric_bytes = static_cast<std::uint8_t>(file->header().metric_bytes);
  table.files[1] = std::move(file);
  return table.metric = presence;
}

// The sections are read before the lock is taken, since a source may be slow.
void Tables::note_endgames(const TableFile& ranks) {
  EndgameOrder stated = ranks.sections().endgames;
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  if (!stated.fits(archive_.definition()) || (endgames_.top() > 0 && stated != endgames_))
    throw DamagedTable(ranks.name(), "its order of endings is not that of the game");
  if (stated != endgames_) endgames_ = std::move(stated);
}

Tables::Open* Tables::find_with_metric(const TableId& table) {
  const std::size_t slot = slot_of(table);
  Open* open = slots_[slot].load(std::memory_order_acquire);
  if (open == nullptr) {
    const std::uint32_t version = archive_.version(/*exact=*/false);
    std::atomic<std::uint32_t>& missed_in = missed_in_[slot];
    if (missed_in.load(std::memory_order_relaxed) != version) open = open_values(table);
    if (open == nullptr) missed_in = version;
  }
  return open != nullptr && find_metric(*open) != Presence::missing ? open : nullptr;
}

void Tables::refresh() {
  const std::uint32_t version = archive_.version(/*exact=*/true);
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  if (std::exchange(refreshed_in_, version) == version) return;
  for (std::atomic<Open*>& slot : slots_) drop_if_stale(slot);
}

// Refreshing is not enough, since a file that is overwritten in place leaves its folder unchanged.
void Tables::drop_if_stale(const std::filesystem::path& file) {
  refresh();
  const ForkGuard guard;
  const std::scoped_lock lock(opening_);
  if (const auto id = parse_file_name(file.filename().native())) drop_if_stale(slots_[slot_of(id->table)]);
}

void Tables::drop_if_stale(std::atomic<Open*>& slot) {
  const Open* open = slot;
  const auto is_stale = [](const std::unique_ptr<TableFile>& file) {
    return file && file->source().is_stale();
  };
  if (open == nullptr || std::ranges::none_of(open->files, is_stale)) return;
  slot = nullptr;
  ++dropped_;
  // An open descriptor would keep a replaced file on the disk.
  for (const auto& file : open->files) {
    if (file) file->source().release();
  }
}

// Entries of the index are cached in pages, which spares most blocks one of their two reads.
void Tables::read_block(const Open& table, Content content, std::uint32_t block,
                        std::span<std::uint8_t> out) {
  constexpr std::uint32_t page_entries = 32;
  constexpr std::uint64_t index_page = std::uint64_t{1} << 63;
  const auto which = static_cast<std::uint32_t>(content);
  const TableFile& file = *table.files.at(which);
  const std::uint32_t first = block / page_entries * page_entries;
  const auto load = [&] {
    const std::size_t size = std::min(page_entries, table.blocking.blocks() - first) * index_entry_bytes;
    // A table's two files are cut alike, so a measure will need the same page of the metric's index.
    if (content == Content::values && table.stores_metric())
      table.files[1]->source().prefetch({index_offset(first), size});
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
  // The metric's block is often wanted next.
  cache_->prefetch(std::uint64_t{table.number + 1} << 32 | block);
  try {
    const std::uint64_t bits =
        use_values(table, block, [&](const Block& words) { return words.words()[word]; });
    return {block, word, bits << (63 - entry.column % 64)};
  } catch (const NotFetched&) {
    // The guess is a draw, which cuts no search short, and so finds the most of what else is lacking.
    Rounds::note_guess();
    return {block, word, table.values().header().table.kind == TableKind::draws ? ~std::uint64_t{0} : 0};
  }
}

int Tables::metric(const Open& table, const Mark& mark) {
  try {
    return stored_metric(table, mark);
  } catch (const NotFetched&) {
    Rounds::note_guess();
    return table.values().header().table.kind == TableKind::draws ? rank_byte(0) : 1;
  }
}

// In the cache, a block of the metric begins with a count for each word of the values: the bits set before
// that word.
int Tables::stored_metric(const Open& table, const Mark& mark) {
  const int metric_bytes = table.metric_bytes;
  const Blocking& blocking = table.blocking;
  const std::size_t counts_bytes =
      std::size_t{4} * std::min(blocking.block_words, blocking.batch_rows * blocking.shape.row_words());
  const auto load = [&] {
    thread_local std::vector<std::uint32_t> counts;
    counts.resize(counts_bytes / 4);
    const std::uint32_t total = use_values(table, mark.block, [&](const Block& words) {
      std::uint32_t before = 0;
      for (std::size_t word = 0; word < words.size(); ++word) {
        counts[word] = before;
        before += count_word(words.words()[word]);
      }
      return before;
    });
    const std::size_t size = std::size_t{total} * metric_bytes;
    Block block((counts_bytes + size + 7) / 8);
    std::memcpy(block.bytes(), counts.data(), counts_bytes);
    read_block(table, Content::metric, mark.block, {block.bytes() + counts_bytes, size});
    return block;
  };
  return cache_->use(std::uint64_t{table.number + 1} << 32 | mark.block, load, [&](const Block& block) {
    std::uint32_t before = 0;
    std::memcpy(&before, block.bytes() + std::size_t{4} * mark.word, sizeof before);
    return metric_at(block.bytes() + counts_bytes, before + count_word(mark.bits) - 1, metric_bytes);
  });
}

}  // namespace morris
