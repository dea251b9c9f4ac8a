#include "db/verify/row_rules.hpp"

#include <algorithm>
#include <span>

#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

using ColumnList = std::span<const std::uint32_t>;

/// For each column, which of the loser's pieces stand in a mill.
void find_mills(const Definition& game, Bitboard winner, const RowColumns& columns,
                std::vector<Column>& found) {
  found.assign(columns.count(), Column{});
  const Column* __restrict sets = columns.sets().data();
  Column* __restrict out = found.data();
  for (const Bitboard points : game.board.mills()) {
    if ((points & winner) != 0) continue;
    const Column mill = to_column(points, winner);
    for (std::size_t i = 0, end = found.size(); i < end; ++i)
      out[i] |= sets[i].has_all(mill) ? mill : Column{};
  }
}

/// Combines each listed column of `out` with the cell that the loser's pieces have in another row.
template <class Cell, class Better>
void pull(ColumnList list, const Column* sets, SplitSum map, SplitSum rank, const Cell* source,
          Cell* __restrict out, Better better) {
  for (const std::uint32_t column : list)
    out[column] = better(out[column], source[rank(Column(map(sets[column])))]);
}

/// Without a symmetry, the sets of the loser that fit both rows come in the same order in each.
template <class Cell, class Source>
void pull_in_order(ColumnList list, Source source, Cell* __restrict out) {
  for (std::size_t i = 0; i < list.size(); ++i) out[list[i]] = std::min(out[list[i]], source(i));
}

/// The value of the loser's move, by the column that it leads to and the variable that it arrives on.
template <class Cell>
struct Arrivals {
  const Column* in_mills;
  /// The row after a quiet move, and then the row after the best capture.
  const Cell* cells;
  std::size_t columns;

  Cell operator()(std::uint32_t column, int variable) const {
    return cells[column + (in_mills[column].bits() >> variable & 1) * columns];
  }
};

template <class Cell>
void place_on(int variable, ColumnList before, ColumnList after, Arrivals<Cell> arrive,
              Cell* __restrict out) {
  for (std::size_t i = 0; i < before.size(); ++i) {
    out[before[i]] = std::max(out[before[i]], arrive(after[i], variable));
  }
}

/// Both ways, with `first` below `second`.
template <class Cell>
void move_between(int first, int second, std::span<const Column> standing, SplitSum rank,
                  Arrivals<Cell> arrive, Cell* __restrict out) {
  for (const Column others : standing) {
    const Column still = open_variable(open_variable(others, first), second);
    const std::uint32_t on_first = rank(still | Column::of(first));
    const std::uint32_t on_second = rank(still | Column::of(second));
    out[on_first] = std::max(out[on_first], arrive(on_second, second));
    out[on_second] = std::max(out[on_second], arrive(on_first, first));
  }
}

constexpr int variable_of(Point point, Bitboard free) { return count(free & first_points(point)); }

constexpr auto least = [](auto a, auto b) { return std::min(a, b); };
constexpr auto greatest = [](auto a, auto b) { return std::max(a, b); };

}  // namespace

std::vector<MoveKind> move_kinds(const Definition& game, const Subspace& subspace) {
  std::vector<MoveKind> kinds;
  if (subspace.mover + subspace.other == game.board.size()) return kinds;
  for (const bool places : {false, true}) {
    if (places ? subspace.mover_hand == 0
               : subspace.mover == 0 || !game.rules.may_move(subspace.mover_hand)) {
      continue;
    }
    kinds.push_back({places, false});
    const bool mill_possible = subspace.mover + (places ? 1 : 0) >= 3;
    if (!game.rules.row_wins && mill_possible && subspace.other > 0) kinds.push_back({places, true});
  }
  return kinds;
}

template <class Cell>
TakeRules<Cell>::TakeRules(const Definition& game, const TableId& child)
    : game_(game),
      before_(game.board.size() - child.winner_pieces(), child.loser_pieces() + 1),
      after_(game.board.size() - child.winner_pieces(), child.loser_pieces()) {}

template <class Cell>
void TakeRules<Cell>::best_take(Bitboard winner, const Cell* losses, RowScratch<Cell>& scratch,
                                Cell* __restrict out) const {
  const std::size_t columns = before_.count();
  find_mills(game_, winner, before_, scratch.in_mills);
  Column* __restrict safe = scratch.in_mills.data();
  if (game_.rules.all_in_mills == AllInMills::take_any) {
    const Column* sets = before_.sets().data();
    for (std::size_t i = 0; i < columns; ++i) safe[i] = safe[i] == sets[i] ? Column{} : safe[i];
  }
  std::fill_n(out, columns, unmarked<Cell>);
  for (int variable = 0; variable < game_.board.size() - count(winner); ++variable) {
    const ColumnList before = before_.having(variable);
    const ColumnList after = after_.lacking(variable);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const auto forbidden = static_cast<Cell>((safe[before[i]].bits() >> variable & 1) * unmarked<Cell>);
      out[before[i]] = std::min<Cell>(out[before[i]], losses[after[i]] | forbidden);
    }
  }
}

template <class Cell>
RowRules<Cell>::RowRules(const Definition& game, const Index& index, const TableId& table,
                         Children<Cell> children, Cell drawn)
    : game_(game),
      index_(index),
      table_(table),
      children_(std::move(children)),
      drawn_(drawn),
      variables_(game.board.size() - table.winner_pieces()),
      columns_(variables_, table.loser_pieces()),
      placed_(0, 0),
      taken_{placed_, placed_} {
  const int pieces = table.loser_pieces();
  for (const MoveKind kind : move_kinds(game, table.subspace)) {
    const int placed = kind.places ? 1 : 0;
    if (table.winner_moves()) {
      if (kind.places && !kind.takes) placed_ = RowColumns(variables_ - 1, pieces);
    } else if (kind.takes) {
      taken_[placed] = RowColumns(variables_ + 1, pieces + placed);
    } else if (kind.places) {
      placed_ = RowColumns(variables_, pieces + 1);
    } else {
      standing_ = list_subsets(variables_ - 2, pieces - 1);
    }
  }
}

template <class Cell>
void RowRules<Cell>::derive(std::uint32_t row, RowScratch<Cell>& scratch, Cell* out) const {
  const Bitboard winner = index_.rows(table_.winner_pieces())[row];
  if (table_.winner_moves()) {
    derive_wins(winner, scratch, out);
  } else {
    derive_losses(row, winner, scratch, out);
  }
  if (game_.rules.row_wins || variables_ == table_.loser_pieces()) value_finished_games(winner, out);
}

// The winner has the same moves in each column, less those onto the loser's pieces. A stand-in for the loser,
// off the board, blocks no move and is there to be taken.
template <class Cell>
void RowRules<Cell>::derive_wins(Bitboard winner, RowScratch<Cell>& scratch, Cell* out) const {
  const Bitboard free = game_.board.all() & ~winner;
  const Sides sides = table_.sides(winner, bit(max_points));
  std::fill_n(out, columns_.count(), unmarked<Cell>);
  for_each_move(game_, sides, [&](Move move) {
    const MoveKind kind{move.from == no_point, move.take != no_point};
    const RowOf target = index_.row_of(after(sides, move).other);
    const Cell* losses = children_[kind.number()].marked_row(target.row);
    if (losses == nullptr) return;
    const ColumnList open = columns_.lacking(variable_of(move.to, free));
    if (target.symmetry != 0) {
      pull(open, columns_.sets().data(), scratch.map.to(index_, free, target),
           (kind.places ? placed_ : columns_).rank(), losses, out, least);
    } else if (kind.places) {
      pull_in_order(open, [=](std::size_t i) { return losses[i]; }, out);
    } else {
      const std::uint32_t* left = columns_.lacking(variable_of(move.from, ~target.pieces)).data();
      pull_in_order(open, [=](std::size_t i) { return losses[left[i]]; }, out);
    }
  });
  for (Cell& cell : std::span(out, columns_.count())) cell += cell != unmarked<Cell> ? 1 : 0;
  if (blocked_ending(game_).outcome == Outcome::draw)
    std::replace(out, out + columns_.count(), unmarked<Cell>, drawn_);
}

// No win has depth 0, so a cell that stays 0 had no move.
template <class Cell>
void RowRules<Cell>::derive_losses(std::uint32_t row, Bitboard winner, RowScratch<Cell>& scratch,
                                   Cell* out) const {
  const Bitboard free = game_.board.all() & ~winner;
  const auto arrivals = [&](bool places) {
    value_arrivals(row, winner, places, scratch);
    return Arrivals<Cell>{scratch.in_mills.data(), scratch.cells.data(), scratch.in_mills.size()};
  };
  std::fill_n(out, columns_.count(), 0);
  if (table_.loser_hand() > 0 && variables_ > table_.loser_pieces()) {
    const Arrivals<Cell> arrive = arrivals(true);
    for (int variable = 0; variable < variables_; ++variable) {
      place_on(variable, columns_.lacking(variable), placed_.having(variable), arrive, out);
    }
  }
  if (!standing_.empty()) {
    const Arrivals<Cell> arrive = arrivals(false);
    const bool flies = game_.rules.flies(table_.loser_pieces(), table_.loser_hand());
    for (const Point second : Points(free)) {
      const Bitboard reach = flies ? free : free & game_.board.neighbours(second);
      for (const Point first : Points(reach & first_points(second))) {
        move_between(variable_of(first, free), variable_of(second, free), standing_, columns_.rank(), arrive,
                     out);
      }
    }
  }
  if (blocked_ending(game_).outcome == Outcome::draw) {
    std::replace(out, out + columns_.count(), Cell{0}, drawn_);
  }
}

// Fills the scratch as `Arrivals` reads it. With nothing to take, a capture stays 0: it is no move.
template <class Cell>
void RowRules<Cell>::value_arrivals(std::uint32_t row, Bitboard winner, bool places,
                                    RowScratch<Cell>& scratch) const {
  const RowColumns& next = places ? placed_ : columns_;
  const std::size_t columns = next.count();
  scratch.cells.assign(2 * columns, 0);
  Cell* quiet = scratch.cells.data();
  Cell* taking = quiet + columns;
  if (const Cell* wins = children_[MoveKind{places, false}.number()].marked_row(row)) {
    std::copy_n(wins, columns, quiet);
  } else {
    std::fill_n(quiet, columns, unmarked<Cell>);
  }
  if (game_.rules.row_wins) {
    scratch.in_mills.assign(columns, Column{});
    return;
  }

  find_mills(game_, winner, next, scratch.in_mills);
  scratch.columns.resize(columns);
  std::size_t with_mill = 0;
  for (std::uint32_t column = 0; column < columns; ++column) {
    scratch.columns[with_mill] = column;
    with_mill += scratch.in_mills[column].empty() ? 0 : 1;
  }
  if (with_mill == 0) return;
  for (const Point take : Points(takeable(game_, winner))) {
    const RowOf target = index_.row_of(winner & ~bit(take));
    const Cell* wins = children_[MoveKind{places, true}.number()].marked_row(target.row);
    if (wins == nullptr) {
      std::fill_n(taking, columns, unmarked<Cell>);
      return;
    }
    pull(ColumnList(scratch.columns).first(with_mill), next.sets().data(),
         scratch.map.to(index_, game_.board.all() & ~winner, target), taken_[places ? 1 : 0].rank(), wins,
         taking, greatest);
  }
}

template <class Cell>
void RowRules<Cell>::value_finished_games(Bitboard winner, Cell* out) const {
  for (std::size_t column = 0; column < columns_.count(); ++column) {
    const Sides sides = table_.sides(winner, to_points(columns_.sets()[column], game_.board.all() & ~winner));
    if (is_impossible(game_, sides)) {
      out[column] = unmarked<Cell>;
    } else if (const auto ending = evident_ending(game_, sides)) {
      const Cell lost = table_.winner_moves() ? unmarked<Cell> : 0;
      out[column] = ending->outcome == Outcome::loss ? lost : drawn_;
    }
  }
}

template class TakeRules<std::uint8_t>;
template class TakeRules<std::uint16_t>;
template class RowRules<std::uint8_t>;
template class RowRules<std::uint16_t>;

}  // namespace morris
