// Counts and hashes a table's rows as they go by.
#pragma once

#include "db/format/folder.hpp"

namespace morris {

/// For one thread. Tallies of different rows merge, in any order, to the same result.
class Tally {
 public:
  /// `depth_bytes` is 0 for values alone.
  Tally(const Folder& folder, const TableId& table, int depth_bytes);

  /// `depths` may go on past the row. Returns how many bytes of it belong to the row.
  std::size_t add_row(std::uint32_t row, std::span<const std::uint64_t> bits, Bytes depths);
  void merge(const Tally& other);

  [[nodiscard]] std::uint64_t count() const { return weighted_count_ / index_.symmetry_count(); }
  [[nodiscard]] std::uint64_t values_hash() const { return values_hash_; }
  [[nodiscard]] std::uint64_t depths_hash() const { return depths_hash_; }
  [[nodiscard]] std::vector<std::uint64_t> histogram() const;
  [[nodiscard]] Entry longest() const { return longest_entry_; }

 private:
  void count_row(std::uint32_t row, std::span<const std::uint64_t> bits, std::size_t marked, Bytes depths);
  void add_depth(int depth, std::uint64_t weight);
  void add_plain_depths(Bytes depths);
  void add_twins(Bitboard winner, Symmetries stabiliser, std::span<const std::uint64_t> bits, Bytes depths);
  void note_longest(std::uint32_t row, std::span<const std::uint64_t> bits, Bytes depths);

  const Board& board_;
  const Index& index_;
  TableId table_;
  /// Of a depth as it is stored, and as it is counted: a rank's distance is not.
  int stored_bytes_;
  int depth_bytes_;
  std::uint64_t values_hash_ = 0;
  std::uint64_t depths_hash_ = 0;
  /// A class of symmetric positions weighs as much as there are symmetries.
  std::uint64_t weighted_count_ = 0;
  std::vector<std::uint64_t> weighted_depths_;
  /// Byte depths in rows without symmetry. Equal depths in a row would wait for each other in a single table.
  std::array<std::array<std::uint32_t, 256>, 8> plain_depths_{};
  int longest_ = -1;
  Entry longest_entry_;
  std::vector<std::uint32_t> ranks_;
};

}  // namespace morris
