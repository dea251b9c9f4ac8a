#include "db/verify/row_rules.hpp"

#include <algorithm>
#include <span>

#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// A row of losses, as a move of the winner reaches it.
template <class Cell>
struct Reached {
  const Cell* cells;
  const std::uint64_t* marks;
  /// The columns in which the loser has the point that the winner left, or null after a placement.
  const std::uint64_t* in_the_way;
  std::span<const Column> sets;
};

/// Lowers to each loss the cell of `out` in which the loser stands the same. Apart from its caller, so that
/// the loop stays in registers.
template <class Cell>
[[gnu::noinline]] void lower_to(Reached<Cell> losses, SplitSum back, SplitSum rank, Cell* __restrict out) {
  for (std::size_t word = 0; 64 * word < losses.sets.size(); ++word) {
    const std::uint64_t blocked = losses.in_the_way != nullptr ? losses.in_the_way[word] : 0;
    const Column* sets = &losses.sets[64 * word];
    const Cell* cells = &losses.cells[64 * word];
    __builtin_prefetch(&losses.cells[std::min(64 * (word + 12), losses.sets.size() - 1)]);
    for_each_bit(0, losses.marks[word] & ~blocked, [&](std::size_t i) {
      Cell& cell = out[rank(Column(back(sets[i])))];
      cell = std::min(cell, cells[i]);
    });
  }
}

/// Raises some of 64 cells to the win that `change` leads to, and returns those that this makes unmarked.
template <class Cell>
[[gnu::noinline]] std::uint64_t raise_to(const Cell* wins, SplitSum rank, Column change, std::uint64_t some,
                                         const Column* sets, Cell* __restrict out) {
  if (wins == nullptr) {
    for_each_bit(0, some, [&](std::size_t i) { out[i] = unmarked<Cell>; });
    return some;
  }
  std::uint64_t decided = 0;
  while (some != 0) {
    const auto i = static_cast<unsigned>(std::countr_zero(some));
    const Cell next = wins[rank(sets[i] ^ change)];
    out[i] = std::max(out[i], next);
    const std::uint64_t rest = some & (some - 1);
    decided |= (some ^ rest) & (0 - std::uint64_t{next == unmarked<Cell>});
    some = rest;
  }
  return decided;
}

}  // namespace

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
      child_columns_(children_.size(), RowColumns(0, 0)),
      apart_(variables_) {
  for (const MoveKind kind : move_kinds(game, table.subspace)) {
    const int placed = kind.places ? 1 : 0;
    child_columns_[kind.number()] = table.winner_moves()
                                        ? RowColumns(variables_ - placed, table.loser_pieces())
                                        : RowColumns(variables_ + kind.takes, table.loser_pieces() + placed);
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
void RowRules<Cell>::derive_wins(Bitboard winner, RowScratch<Cell>& scratch, Cell* __restrict out) const {
  const Sides sides = table_.sides(winner, bit(max_points));
  std::fill_n(out, columns_.count(), unmarked<Cell>);
  for_each_move(game_, sides, [&](Turn move) {
    const Bitboard moved = after(sides, move).other;
    const int earned = move.take == no_point ? 0 : captures_earned(game_, moved, move.to);
    const MoveKind kind{move.from == no_point, std::min(earned, table_.loser_pieces())};
    if (earned > 0 && kind.takes == 0 && game_.rules.all_in_mills != AllInMills::no_capture) return;
    const RowOf target = index_.row_of(moved);
    const FlatTable<Cell>& child = children_[kind.number()];
    const Cell* losses = child.marked_row(target.row);
    if (losses == nullptr) return;

    const RowColumns& next = child_columns_[kind.number()];
    const Column left = to_column(index_.transform(target.symmetry, winner & ~moved), target.pieces);
    lower_to<Cell>({losses, child.marks_of(target.row),
                    left.empty() ? nullptr : next.having(left.least()).data(), next.sets()},
                   scratch.map.between(index_, target.pieces, index_.inverse(target.symmetry), winner),
                   columns_.rank(), out);
  });
  for (Cell& cell : std::span(out, columns_.count())) cell += cell != unmarked<Cell> ? 1 : 0;
  if (blocked_ending(game_).outcome == Outcome::draw)
    std::replace(out, out + columns_.count(), unmarked<Cell>, drawn_);
}

// No win has depth 0, so a cell that stays 0 had no move.
template <class Cell>
void RowRules<Cell>::derive_losses(std::uint32_t row, Bitboard winner, RowScratch<Cell>& scratch,
                                   Cell* out) const {
  const bool takes_nothing =
      game_.rules.all_in_mills == AllInMills::no_capture && takeable(game_, winner) == 0;
  scratch.undecided = columns_.all();
  const Cell* slid = children_[MoveKind{false, 0}.number()].marked_row(row);
  for (std::size_t column = 0; slid != nullptr && column < columns_.count(); column += 64)
    __builtin_prefetch(slid + column);
  if (const Cell* placed = children_[MoveKind{true, 0}.number()].marked_row(row)) {
    place_without_mills(winner, placed, scratch, out);
  } else {
    std::fill_n(out, columns_.count(), 0);
  }
  for (std::vector<MillMove>& moves : scratch.mill_moves) moves.clear();
  for_each_arrival(winner, [&](const Arrival& arrival) {
    const bool places = arrival.from.empty();
    follow_quiet_moves(arrival, takes_nothing ? 0 : game_.rules.most_taken(),
                       children_[MoveKind{places, 0}.number()].marked_row(row), scratch, out);
  });
  for (const bool places : {false, true}) {
    for (const int takes : {1, 2}) follow_captures(winner, {places, takes}, scratch, out);
  }
  if (blocked_ending(game_).outcome == Outcome::draw)
    std::replace(out, out + columns_.count(), Cell{0}, drawn_);
}

/// Follows all the placements after which the loser has no mill.
template <class Cell>
void RowRules<Cell>::place_without_mills(Bitboard winner, const Cell* wins, RowScratch<Cell>& scratch,
                                         Cell* out) const {
  const RowColumns& larger = child_columns_[MoveKind{true, 0}.number()];
  scratch.wins_without_mills.assign(wins, wins + larger.count());
  Cell* const kept = scratch.wins_without_mills.data();
  larger.find_milled(game_.board, winner, scratch.milled);
  for (std::size_t word = 0; word < larger.words(); ++word)
    for_each_bit(word, scratch.milled[word], [&](std::size_t column) { kept[column] = 0; });
  apart_.greatest_with(table_.loser_pieces(), kept, out);
  find_marks<Cell>({out, columns_.count()}, scratch.undecided.data());
  columns_.find_milled(game_.board, winner, scratch.milled);
}

template <class Cell>
template <class Visit>
void RowRules<Cell>::for_each_arrival(Bitboard winner, Visit&& visit) const {
  const Bitboard free = game_.board.all() & ~winner;
  const bool moves = game_.rules.may_move(table_.loser_hand());
  const bool flies = game_.rules.flies(table_.loser_pieces(), table_.loser_hand());
  Arrival arrival{};
  const auto arrive = [&](Bitboard from, Point to) {
    arrival.from = to_column(from, winner);
    arrival.to = to_column(bit(to), winner);
    arrival.partners.clear();
    for (const Bitboard mill : game_.board.mills()) {
      if (!contains(mill, bit(to)) || (mill & (winner | from)) != 0) continue;
      const Column pair = to_column(mill & ~bit(to), winner);
      const Column pair_rest = pair ^ Column::of(pair.least());
      arrival.partners.emplace_back(columns_.having(pair.least()).data(),
                                    columns_.having(pair_rest.least()).data());
    }
    visit(arrival);
  };
  for (const Point to : Points(free)) {
    if (table_.loser_hand() > 0) arrive(0, to);
    if (!moves) continue;
    for (const Point from : Points(free & (flies ? ~bit(to) : game_.board.neighbours(to))))
      arrive(bit(from), to);
  }
}

/// A move may take `most` pieces. Those that do are only listed. `wins` is null if it has no mark.
template <class Cell>
void RowRules<Cell>::follow_quiet_moves(const Arrival& arrival, int most, const Cell* wins,
                                        RowScratch<Cell>& scratch, Cell* __restrict out) const {
  const bool places = arrival.from.empty();
  const Column change = arrival.from | arrival.to;
  const Column* sets = columns_.sets().data();
  const SplitSum rank = child_columns_[MoveKind{places, 0}.number()].rank();
  const std::uint64_t* standing = (places ? columns_.all() : columns_.having(arrival.from.least())).data();
  const std::uint64_t* in_the_way = columns_.having(arrival.to.least()).data();
  std::uint64_t* undecided = scratch.undecided.data();
  for (std::size_t word = 0, end = columns_.words(); word < end; ++word) {
    std::uint64_t legal = undecided[word] & standing[word] & ~in_the_way[word];
    if (legal == 0) continue;
    Tallies mills;
    for (const auto& [first, second] : arrival.partners) mills.add(first[word] & second[word]);
    // `place_without_mills` has followed the others.
    if (places && wins != nullptr) legal &= scratch.milled[word] | mills.once;
    const std::uint64_t taking = most > 0 ? legal & mills.once : 0;
    for_each_bit(word, taking, [&](std::size_t column) {
      const int takes = most > 1 && (mills.twice >> column % 64 & 1) != 0 ? 2 : 1;
      scratch.mill_moves[MoveKind{places, takes}.number()].push_back(
          {static_cast<std::uint32_t>(column), sets[column] ^ change});
    });

    undecided[word] &= ~raise_to(wins, rank, change, legal & ~taking, sets + 64 * word, out + 64 * word);
  }
}

// With nothing to take, closing a mill is no move.
template <class Cell>
void RowRules<Cell>::follow_captures(Bitboard winner, MoveKind kind, RowScratch<Cell>& scratch,
                                     Cell* __restrict out) const {
  std::vector<MillMove>& moves = scratch.mill_moves[kind.number()];
  if (moves.empty()) return;
  for_each_capture(game_, winner, kind.takes, [&](Point take, Point second) {
    if (moves.empty()) return;
    const Turn capture{.take = take, .second_take = second};
    const RowOf target = index_.row_of(after(Sides{0, winner}, capture).mover);
    const std::size_t child = MoveKind{kind.places, capture.takes()}.number();
    const Cell* wins = children_[child].marked_row(target.row);
    const SplitSum map = scratch.map.between(index_, winner, target.symmetry, target.pieces);
    const SplitSum rank = child_columns_[child].rank();
    MillMove* kept = moves.data();
    for (const MillMove move : moves) {
      Cell& cell = out[move.column];
      cell = std::max(cell, wins != nullptr ? wins[rank(Column(map(move.moved)))] : unmarked<Cell>);
      *kept = move;
      kept += cell != unmarked<Cell> ? 1 : 0;
    }
    moves.resize(kept - moves.data());
  });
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

template class RowRules<std::uint8_t>;
template class RowRules<std::uint16_t>;

}  // namespace morris
