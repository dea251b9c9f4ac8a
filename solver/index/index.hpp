// Maps positions to the entries of a table, and back.
//
// A table answers one question, "does this side win?", so it is a matrix whose rows belong to the winner. The
// rows are the winner's sets of pieces that are the least of their symmetric images, ascending. The columns
// are the loser's sets among the points left free, ascending. A row that a symmetry maps to itself holds some
// positions more than once.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "solver/game/board.hpp"
#include "solver/index/subsets.hpp"

namespace morris {

struct Entry {
  std::uint32_t row = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Entry&) const = default;
};

/// A set's row, and a symmetry that takes the set to the row's own.
struct RowOf {
  std::uint32_t row = 0;
  int symmetry = 0;
  Bitboard pieces = 0;
};

/// Safe to share between threads. The rows for each number of pieces are listed when first needed.
class Index {
 public:
  explicit Index(const Board& board);

  [[nodiscard]] int points() const { return points_; }
  [[nodiscard]] int symmetry_count() const { return symmetry_count_; }
  [[nodiscard]] int inverse(int symmetry) const { return inverses_[symmetry]; }

  [[nodiscard]] Bitboard transform(int symmetry, Bitboard set) const {
    return (images_[0][set & 0xFF][symmetry] | images_[1][(set >> 8) & 0xFF][symmetry] |
            images_[2][set >> 16][symmetry]) /
           max_symmetries;
  }

  /// The symmetries that map `set` to itself.
  [[nodiscard]] Symmetries stabiliser(Bitboard set) const;

  /// Whether the loser's pieces are the least of their images in a row with this stabiliser. That entry
  /// stands for its symmetry class.
  [[nodiscard]] bool is_least_in_row(Symmetries stabiliser, Bitboard loser) const {
    for (const int symmetry : stabiliser & ~identity_alone) {
      if (transform(symmetry, loser) < loser) return false;
    }
    return true;
  }

  [[nodiscard]] std::span<const Bitboard> rows(int pieces) const { return row_list(pieces).sets; }
  /// `rows(pieces).size()`, without listing them.
  [[nodiscard]] std::uint32_t row_count(int pieces) const { return row_counts_[pieces]; }
  [[nodiscard]] std::uint32_t column_count(int winner_pieces, int loser_pieces) const {
    return binomial(points_ - winner_pieces, loser_pieces);
  }

  [[nodiscard]] RowOf row_of(Bitboard pieces) const;

  [[nodiscard]] std::uint32_t column_of(const RowOf& row, Bitboard loser) const {
    return column_number(to_column(transform(row.symmetry, loser), row.pieces));
  }

  [[nodiscard]] Entry entry_of(Bitboard winner, Bitboard loser) const {
    const RowOf row = row_of(winner);
    return {row.row, column_of(row, loser)};
  }

  /// Does what `entry_of` does for many positions, about twice as fast.
  void entries_of(std::span<const Bitboard> winners, std::span<const Bitboard> losers,
                  std::span<Entry> entries) const;

  /// The loser's pieces in a column of the row whose pieces are `winner`.
  [[nodiscard]] Bitboard loser_at(Bitboard winner, int loser_pieces, std::uint32_t column) const {
    return to_points(Column(subset_at(loser_pieces, column)), first_points(points_) & ~winner);
  }

 private:
  struct RowList {
    std::vector<Bitboard> sets;
    /// Indexed by `set >> 8`: twice the first row with those upper points, plus one if every low byte of the
    /// right size makes a row with them.
    std::vector<std::uint32_t> starts;
  };

  /// The least symmetric image of `set`, times `max_symmetries`, plus the symmetry that gives it.
  [[nodiscard]] std::uint32_t least_image(Bitboard set) const;
  [[nodiscard]] const RowList& row_list(int pieces) const;
  /// The row of a set that is the least of its images.
  [[nodiscard]] static std::uint32_t row_in(const RowList& list, Bitboard set);
  void list_rows(int pieces) const;
  void count_rows(const Board& board);

  int points_;
  int low_points_;
  int symmetry_count_;
  std::array<int, max_symmetries> inverses_{};
  std::array<std::uint32_t, max_points + 1> row_counts_{};
  /// The images of each byte of a set under each symmetry, in the form that `least_image` returns. Spare
  /// slots repeat the identity.
  std::array<std::array<std::array<std::uint32_t, max_symmetries>, 256>, 3> images_{};

  mutable std::vector<Bitboard> high_parts_;
  mutable std::mutex listing_;
  mutable std::array<std::atomic<bool>, max_points + 1> listed_{};
  mutable std::array<RowList, max_points + 1> row_lists_;
};

}  // namespace morris
