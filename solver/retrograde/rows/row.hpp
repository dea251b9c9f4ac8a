// The rules as one row sees them: the winner's moves as links to other rows, and the loser's as terms within
// it.
#pragma once

#include <span>
#include <vector>

#include "solver/game/definition.hpp"
#include "solver/index/index.hpp"
#include "solver/kernels/kernels.hpp"

namespace morris {

/// A change to the winner's pieces, which leads to the same row from every column.
struct Link {
  std::uint32_t row = 0;
  /// Takes our points to those of that row.
  std::uint8_t symmetry = 0;
  Point from = no_point;
  Point to = no_point;
  /// The move closes a mill, and takes a piece.
  bool takes = false;
};

/// Reusable, so that going from row to row allocates nothing. Each list lasts until the next of its type is
/// asked for.
class Row {
 public:
  Row(const Definition& game, const Index& index) : game_(game), index_(index) {}

  void go_to(Bitboard winner);

  [[nodiscard]] Bitboard winner() const { return winner_; }
  [[nodiscard]] Bitboard free() const { return free_; }
  [[nodiscard]] int variables() const { return count(free_); }
  /// A free point as a column.
  [[nodiscard]] Column variable(Point point) const { return Column::of(count(free_ & first_points(point))); }
  /// The mills that the loser can make, as columns.
  [[nodiscard]] std::span<const Column> mills() const { return mills_; }
  /// Those of them that take a piece: all or none.
  [[nodiscard]] std::span<const Column> taking_mills() const {
    return game_.rules.row_wins ? std::span<const Column>() : mills();
  }
  /// The winner has three in a row, in a game that this wins. Nobody moves.
  [[nodiscard]] bool is_over() const { return over_; }
  /// The winner's pieces that the loser may take.
  [[nodiscard]] Bitboard exposed() const;

  // The winner's moves. Those that take come last, and together if they end on the same point.
  std::span<const Link> placements();
  std::span<const Link> slides(int hand);
  /// The loser's captures.
  std::span<const Link> removals();

  /// The points that are free once the link's move is made.
  [[nodiscard]] Bitboard free_after(const Link& link) const {
    return free_ ^ (link.from == no_point ? 0 : bit(link.from)) ^ (link.to == no_point ? 0 : bit(link.to));
  }
  [[nodiscard]] Renaming renaming(const Link& link) const;

  /// The loser's moves that close a mill, or those that do not. Flights beyond slides are left to `Flights`.
  std::span<const Term> loser_placements(bool taking);
  std::span<const Term> loser_slides(bool taking);

  /// The winner's captures of a piece that is in no mill, in the columns that lack `vacant`.
  std::span<const Term> loose_takes(Column vacant);
  /// The columns of at most `most` pieces, all in mills, from which any may be taken. Some may come twice.
  std::span<const Column> all_in_mills(int most);

 private:
  void add_link(Point from, Point to);
  std::span<const Link> sorted_links();
  void add_move(Term term, Column arrival, bool taking);
  void add_outside_mills(Term term, Column arrival, std::span<const Column> mills);
  void add_unions(Column column, std::span<const Column> mills, int most);

  const Definition& game_;
  const Index& index_;
  Bitboard winner_ = 0;
  Bitboard free_ = 0;
  bool over_ = false;
  std::vector<Column> mills_;
  std::vector<Link> links_;
  std::vector<Term> terms_;
  std::vector<Column> unions_;
};

/// The pieces of a column that stand in one of `mills`.
inline Column in_mills(Column column, std::span<const Column> mills) {
  Column found{};
  for (const Column mill : mills) found |= column.has_all(mill) ? mill : Column{};
  return found;
}

}  // namespace morris
