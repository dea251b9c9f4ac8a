// Random access to the entries of a folder's tables.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "db/probe/block_cache.hpp"
#include "db/table/folder.hpp"

namespace morris {

/// Opens files when first needed. Safe to share between threads.
class Tables {
 public:
  /// A file, with all that a probe needs of it in one cache line.
  struct alignas(64) Open {
    std::unique_ptr<TableFile> file;
    /// Keys its blocks in the cache.
    std::uint64_t number = 0;
    Blocking blocking;
    int depth_bytes = 0;
    bool has_blocks = false;

    [[nodiscard]] bool stored() const { return has_blocks; }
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

  /// Null if the file is not there. That is not remembered, since a running solve may add it.
  const Open* find(const FileId& file) {
    const Open* open = slots_[slot_of(file)].load(std::memory_order_acquire);
    return open != nullptr ? open : first_find(file);
  }

  Mark mark(const Open& values, Entry entry);
  /// The depth of an entry whose mark is set.
  int depth(const Open& values, const Open& depths, const Mark& mark);

 private:
  /// The pairs of pieces on the board and in hand that one side can have.
  static constexpr int side_states = (max_pieces + 1) * (max_pieces + 2) / 2;

  static std::size_t slot_of(const FileId& file) {
    const auto state = [](int on_board, int hand) {
      return (on_board + hand) * (on_board + hand + 1) / 2 + hand;
    };
    const Subspace& s = file.table.subspace;
    const std::size_t subspace = state(s.mover, s.mover_hand) * side_states + state(s.other, s.other_hand);
    return 4 * subspace + 2 * static_cast<std::size_t>(file.table.marks) +
           static_cast<std::size_t>(file.content);
  }

  const Open* first_find(const FileId& file);
  template <class Read>
  auto use_values(const Open& values, std::uint32_t block, Read&& read);

  Folder folder_;
  BlockCache cache_;
  std::vector<std::atomic<const Open*>> slots_;
  std::mutex opening_;
  std::deque<Open> opened_;
};

}  // namespace morris
