// Random access to the entries of a folder's tables.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "db/format/folder.hpp"
#include "db/probe/block_cache.hpp"
#include "db/probe/folder_watch.hpp"

namespace morris {

/// Opens files when first needed. Safe to share between threads.
class Tables {
 public:
  enum class Held : std::uint8_t { no, stored, left_out };

  /// A table's files, with all that a probe needs of them in the first cache line. Depths are found through
  /// the values' blocks, so the two are only ever replaced together.
  struct alignas(64) Open {
    Blocking blocking;
    /// Keys its blocks of values in the cache. The next number keys those of its depths.
    std::uint32_t number = 0;
    bool stored = false;
    std::uint8_t depth_bytes = 0;
    /// Set last, once the depths are open.
    std::atomic<Held> depths = Held::no;
    /// The version of the folder in which the depths were not there.
    std::atomic<std::uint32_t> no_depths_in = 0;
    /// By `Content`.
    std::array<std::unique_ptr<TableFile>, 2> files;
    std::array<FileStamp, 2> stamps;

    [[nodiscard]] const TableFile& values() const { return *files[0]; }
  };

  /// One entry of a stored table of values.
  struct Mark {
    std::uint32_t block = 0;
    std::uint32_t word = 0;
    /// The entry's word, shifted so that the entry is its highest bit.
    std::uint64_t bits = 0;

    [[nodiscard]] bool is_set() const { return bits >> 63 != 0; }
  };

  Tables(Folder folder, std::size_t cache_bytes);

  [[nodiscard]] const Folder& folder() const { return folder_; }
  [[nodiscard]] std::size_t cache_bytes() const { return cache_->capacity(); }
  /// Only before any table is opened.
  void use_cache_of(const Tables& other) { cache_ = other.cache_; }

  /// Null if the values are not there. That is not remembered, since a running solve may add them.
  Open* find(const TableId& table) {
    Open* open = slots_[slot_of(table)].load(std::memory_order_acquire);
    return open != nullptr ? open : open_values(table);
  }

  /// For draws and guides, which are no use without their depths. Null if either file is not there, which
  /// holds until the folder changes.
  Open* find_with_depths(const TableId& table);
  Open* find_ranked(const Subspace& subspace) { return find_with_depths(draws_of(subspace)); }
  /// What the ranks mean. Only once `find_ranked` has found some.
  [[nodiscard]] const EndingOrder& endings() const { return endings_; }

  /// Depths that are not there are looked for again only once the folder has changed.
  Held depths_of(Open& table) {
    const Held held = table.depths.load(std::memory_order_acquire);
    return held != Held::no ? held : open_depths(table);
  }

  Mark mark(const Open& table, Entry entry);
  /// The depth of an entry whose mark is set. The depths must be stored.
  int depth(const Open& table, const Mark& mark);

  /// Drops the tables whose files have been replaced, if the folder has changed.
  void refresh();
  /// The same, for a writer that knows that it has.
  void refresh_after_writing();

  /// Returns `read()`. Damage that it meets may have been repaired since the file was opened, and it then
  /// runs again.
  template <class Read>
  auto retrying(Read&& read) {
    for (;;) {
      const std::uint32_t dropped = dropped_.load(std::memory_order_relaxed);
      try {
        return read();
      } catch (const DamagedTable& error) {
        drop_if_replaced(error.file());
        if (dropped_ == dropped) throw;
      }
    }
  }

 private:
  /// The pairs of pieces on the board and in hand that one side can have.
  static constexpr int side_states = (max_pieces + 1) * (max_pieces + 2) / 2;

  static std::size_t slot_of(const TableId& table) {
    const auto state = [](int on_board, int hand) {
      return (on_board + hand) * (on_board + hand + 1) / 2 + hand;
    };
    const Subspace& s = table.subspace;
    const std::size_t subspace = state(s.mover, s.mover_hand) * side_states + state(s.other, s.other_hand);
    return all_marks.size() * subspace + static_cast<std::size_t>(table.marks);
  }

  Open* open_values(const TableId& table);
  Held open_depths(Open& table);
  void note_endings(const TableFile& ranks);
  void drop_if_replaced(const std::filesystem::path& file);
  void drop_if_replaced(std::atomic<Open*>& slot);
  void read_block(const Open& table, Content content, std::uint32_t block, std::span<std::uint8_t> out);
  template <class Read>
  auto use_values(const Open& table, std::uint32_t block, Read&& read);

  Folder folder_;
  std::shared_ptr<BlockCache> cache_;
  std::vector<std::atomic<Open*>> slots_;
  /// By slot: the version of the folder in which `find_with_depths` found nothing.
  std::vector<std::atomic<std::uint32_t>> missed_in_;
  EndingOrder endings_;
  std::atomic<std::uint32_t> dropped_ = 0;
  FolderWatch watch_;
  std::mutex opening_;
  /// A table that is dropped stays here, since other threads may be reading it.
  std::deque<Open> opened_;
  std::uint32_t refreshed_in_ = 0;
};

}  // namespace morris
