// What the solver and the database agree a table is.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solver/game/subspaces.hpp"
#include "solver/index/index.hpp"

namespace morris {

/// Which positions of a subspace a table marks. The wins and the losses decide every value. The draws are
/// there to have ranks, which take the place of depths. The slow losses are a guide, which `pack` makes.
enum class Marks : std::uint8_t { wins, losses, draws, slow };

inline constexpr std::array both_marks = {Marks::wins, Marks::losses};
inline constexpr std::array all_marks = {Marks::wins, Marks::losses, Marks::draws, Marks::slow};

/// The same positions, after a move.
constexpr Marks opposite(Marks marks) {
  if (marks == Marks::draws) return marks;
  return marks == Marks::wins ? Marks::losses : Marks::wins;
}

constexpr Outcome outcome_of(Marks marks) {
  if (marks == Marks::draws) return Outcome::draw;
  return marks == Marks::wins ? Outcome::win : Outcome::loss;
}

struct TableId {
  Subspace subspace;
  Marks marks = Marks::wins;

  auto operator<=>(const TableId&) const = default;

  [[nodiscard]] constexpr bool draws() const { return marks == Marks::draws; }
  [[nodiscard]] constexpr bool guides() const { return marks == Marks::slow; }

  /// The winner is the side that has the rows. Among draws, that is the one that places last, so that it
  /// stays the same side throughout the placing phase.
  [[nodiscard]] constexpr bool winner_moves() const {
    return draws() ? subspace.mover_hand > subspace.other_hand : marks == Marks::wins;
  }
  /// The wins or the losses, whichever has the same rows and columns.
  [[nodiscard]] constexpr TableId aligned() const {
    return {subspace, winner_moves() ? Marks::wins : Marks::losses};
  }

  [[nodiscard]] constexpr int winner_pieces() const {
    return winner_moves() ? subspace.mover : subspace.other;
  }
  [[nodiscard]] constexpr int loser_pieces() const {
    return winner_moves() ? subspace.other : subspace.mover;
  }
  [[nodiscard]] constexpr int winner_hand() const {
    return winner_moves() ? subspace.mover_hand : subspace.other_hand;
  }
  [[nodiscard]] constexpr int loser_hand() const {
    return winner_moves() ? subspace.other_hand : subspace.mover_hand;
  }

  /// A depth counts the winner's moves. Under a move limit it is a distance, which counts plies.
  [[nodiscard]] constexpr int plies(const Rules& rules, int depth) const {
    if (rules.move_limit != 0) return depth;
    return winner_moves() ? 2 * depth - 1 : 2 * depth;
  }

  [[nodiscard]] constexpr Sides sides(Bitboard winner, Bitboard loser) const {
    return {winner_moves() ? winner : loser, winner_moves() ? loser : winner, subspace.mover_hand,
            subspace.other_hand};
  }
  [[nodiscard]] Entry entry(const Index& index, const Sides& sides) const {
    return winner_moves() ? index.entry_of(sides.mover, sides.other)
                          : index.entry_of(sides.other, sides.mover);
  }
};

constexpr TableId draws_of(const Subspace& subspace) { return {subspace, Marks::draws}; }

constexpr TableId guide_of(const Subspace& subspace) { return {subspace, Marks::slow}; }

/// Under a move limit, the tables have distances of their own.
constexpr bool may_have_guide(const Rules& rules, const Subspace& subspace) {
  return rules.move_limit == 0 && is_cyclic(rules, subspace);
}

/// A guide leaves the distances up to this to a search. A side that flies has too many moves for one.
constexpr int guide_horizon(const Rules& rules, const Subspace& s) {
  return rules.flies(s.mover, s.mover_hand) || rules.flies(s.other, s.other_hand) ? 0 : 4;
}

/// A draw's rank is a byte. With empty hands a second byte follows, its distance.
constexpr int rank_bytes(const Subspace& subspace) { return has_empty_hands(subspace) ? 2 : 1; }

/// The tables whose entries decide those of `table`.
inline std::vector<TableId> child_tables(const Definition& game, const TableId& table) {
  std::vector<TableId> children;
  for (const Subspace& child : child_subspaces(game, table.subspace))
    children.push_back({child, opposite(table.marks)});
  return children;
}

enum class Content : std::uint8_t { values, depths };

/// Each needs those before it.
inline constexpr std::array all_contents = {Content::values, Content::depths};

/// A table's values and its depths are stored apart, so that a database may hold the values alone. Draws
/// always have both.
struct FileId {
  TableId table;
  Content content = Content::values;

  auto operator<=>(const FileId&) const = default;
};

/// Under a move limit there is no choice: distances belong to a table as its values do, or it has none.
constexpr Content content_for(const Rules& rules, const TableId& table, Content wanted) {
  if (rules.move_limit == 0) return wanted;
  return has_distances(rules, table.subspace) ? Content::depths : Content::values;
}

struct TableShape {
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;

  /// Each row is padded with zeros to whole 64-bit words.
  [[nodiscard]] constexpr std::uint32_t row_words() const { return (columns + 63) / 64; }
  [[nodiscard]] constexpr bool marks_padding(std::uint64_t last_word) const {
    return columns % 64 != 0 && last_word >> columns % 64 != 0;
  }
  [[nodiscard]] constexpr std::uint64_t entries() const { return std::uint64_t{rows} * columns; }
};

inline TableShape shape_of(const Index& index, const TableId& table) {
  return {index.row_count(table.winner_pieces()),
          index.column_count(table.winner_pieces(), table.loser_pieces())};
}

/// A stretch of a table, in the order of its entries.
struct Rows {
  /// One bit per entry, lowest first.
  std::vector<std::uint64_t> bits;
  /// One little-endian depth per set bit, or nothing where depths are not wanted.
  std::vector<std::uint8_t> depths;
};

}  // namespace morris
