// What the search for a certificate has listed, and what it still owes. All of it is kept in the defender's
// rows, so that threads which work on different rows share nothing.
#pragma once

#include <algorithm>
#include <utility>

#include "solver/index/table.hpp"

namespace morris {

/// By a byte of the defender's pieces and one of the opponent's: the `to_column` of that byte alone.
using ByteColumns = std::array<std::array<std::uint8_t, 256>, 256>;
const ByteColumns& byte_columns();

/// Takes positions that have the defender on one set of points to their least symmetric images.
class RowImage {
 public:
  RowImage(const Index& index, Bitboard defender) : index_(&index), byte_columns_(&byte_columns()) {
    const RowOf found = index.row_of(defender);
    row = found.row;
    pieces = found.pieces;
    symmetry_ = found.symmetry;
    stabiliser_ = index.stabiliser(pieces) & ~identity_alone;
    free_below_ = {count(~pieces & 0xFF), count(~pieces & 0xFFFF)};
  }

  /// The image of the opponent's pieces.
  [[nodiscard]] Bitboard of(Bitboard opponent) const { return least(index_->transform(symmetry_, opponent)); }
  /// The image of the opponent's pieces in a position that has the row's own `pieces` already.
  [[nodiscard]] Bitboard least(Bitboard opponent) const {
    Bitboard found = opponent;
    for (const int symmetry : stabiliser_) found = std::min(found, index_->transform(symmetry, opponent));
    return found;
  }
  /// The entry that `Index::entry_of` gives, with tables in place of its loop.
  [[nodiscard]] Entry entry(Bitboard image) const {
    const auto part = [&](int shift) -> std::uint32_t {
      return (*byte_columns_)[pieces >> shift & 0xFF][image >> shift & 0xFF];
    };
    return {row, column_number(Column(part(0) | part(8) << free_below_[0] | part(16) << free_below_[1]))};
  }

  std::uint32_t row;
  Bitboard pieces;

 private:
  const Index* index_;
  const ByteColumns* byte_columns_;
  /// The free points in the lowest byte, and in the lowest two.
  std::array<int, 2> free_below_;
  int symmetry_;
  Symmetries stabiliser_;
};

/// A set of a table's entries. A row takes no memory until it has one.
class EntrySet {
 public:
  explicit EntrySet(const TableShape& shape) : row_words_(shape.row_words()), rows_(shape.rows) {}

  [[nodiscard]] std::uint32_t count_in(std::uint32_t row) const { return rows_[row].count; }
  [[nodiscard]] bool contains(Entry entry) const {
    const Row& row = rows_[entry.row];
    return row.count != 0 && (row.words[entry.column / 64] >> entry.column % 64 & 1) != 0;
  }

  /// Returns false if the entry was there already.
  bool insert(Entry entry) {
    if (contains(entry)) return false;
    Row& row = rows_[entry.row];
    if (row.count++ == 0) row.words.resize(row_words_);
    row.words[entry.column / 64] |= std::uint64_t{1} << entry.column % 64;
    return true;
  }

 private:
  struct Row {
    std::vector<std::uint64_t> words;
    std::uint32_t count = 0;
  };

  std::uint32_t row_words_;
  std::vector<Row> rows_;
};

/// The positions of one subspace in which the defender is to move, and needs a reply.
class Obligations {
 public:
  explicit Obligations(const TableShape& shape) : known_(shape), unmet_(shape.rows) {}

  /// Whether the position has been added, met or not. `opponent` is an image, here and in `add`.
  [[nodiscard]] bool knows(const RowImage& image, Bitboard opponent) const {
    return known_.contains(image.entry(opponent));
  }
  void add(const RowImage& image, Bitboard opponent) {
    if (known_.insert(image.entry(opponent))) unmet_[image.row].push_back(opponent);
  }

  /// The rows with unmet obligations, those with the most first. The others can then reuse their replies.
  [[nodiscard]] std::vector<std::uint32_t> rows_by_need() const {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < unmet_.size(); ++row) {
      if (!unmet_[row].empty()) rows.push_back(row);
    }
    std::ranges::stable_sort(rows, std::greater(), [&](std::uint32_t row) { return unmet_[row].size(); });
    return rows;
  }

  /// Hands over the opponent's pieces in each of a row's unmet obligations.
  std::vector<Bitboard> take(std::uint32_t row) { return std::exchange(unmet_[row], {}); }

 private:
  EntrySet known_;
  std::vector<std::vector<Bitboard>> unmet_;
};

}  // namespace morris
