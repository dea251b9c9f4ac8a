#include "db/verify/row_rules.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// Makes a word from 64 bytes that are 0 or 1. The product gathers the low bits of eight bytes in its highest
/// byte.
std::uint64_t word_of(const std::array<std::uint8_t, 64>& flags) {
  std::uint64_t word = 0;
  for (int shift = 0; const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(flags)) {
    word |= eight * 0x0102040810204080 >> 56 << shift;
    shift += 8;
  }
  return word;
}

/// Writes a bit for each cell, which is set unless it is `unmarked`.
template <class Cell>
void find_marks(std::span<const Cell> cells, std::uint64_t* marks) {
  for (std::size_t first = 0; first < cells.size(); first += 64) {
    std::array<std::uint8_t, 64> flags{};
    std::ranges::transform(cells.subspan(first, std::min<std::size_t>(64, cells.size() - first)),
                           flags.begin(), [](Cell cell) { return cell != unmarked<Cell>; });
    marks[first / 64] = word_of(flags);
  }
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
      placing_(columns_, child_columns_[MoveKind{true, 0}.number()]),
      sliding_(columns_, child_columns_[MoveKind{false, 0}.number()]) {
  for (const MoveKind kind : move_kinds(game, table.subspace)) {
    const int placed = kind.places ? 1 : 0;
    child_columns_[kind.number()] = table.winner_moves()
                                        ? RowColumns(variables_ - placed, table.loser_pieces())
                                        : RowColumns(variables_ + kind.takes, table.loser_pieces() + placed);
  }
  if (table.winner_moves()) {
    const int fewest = std::max(game.board.low_points() - table.winner_pieces(), 0);
    for (int low = fewest; low <= std::min(game.board.low_points(), variables_); ++low)
      runs_.try_emplace(low, columns_, low);
  } else {
    const std::size_t placed = child_columns_[MoveKind{true, 0}.number()].count();
    no_wins_.assign(std::max(columns_.count(), placed) + vector_cells<Cell>, unmarked<Cell>);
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
  scratch.reached.clear();
  for_each_move(game_, sides, [&](Move move) {
    const Bitboard moved = after(sides, move).other;
    const int earned = move.take == no_point ? 0 : captures_earned(game_, moved, move.to);
    const MoveKind kind{move.from == no_point, std::min(earned, table_.loser_pieces())};
    if (earned > 0 && kind.takes == 0 && game_.rules.all_in_mills != AllInMills::no_capture) return;
    const RowOf target = index_.row_of(moved);
    const RowColumns& next = child_columns_[kind.number()];
    if (const Cell* losses = children_[kind.number()].marked_row(target.row))
      scratch.reached.push_back({target, &next, {losses, next.count()}});
  });
  const PaddedRuns<Cell>& runs = runs_.at(count(first_points(game_.board.low_points()) & ~winner));
  std::ranges::transform(scratch.across.least(winner, runs, scratch.reached), out, [](Cell loss) {
    return static_cast<Cell>(loss + (loss != unmarked<Cell> ? 1 : 0));
  });
  if (blocked_termination(game_).outcome == Outcome::draw)
    std::replace(out, out + columns_.count(), unmarked<Cell>, drawn_);
}

// No win has depth 0, so a cell that stays 0 had no move.
template <class Cell>
void RowRules<Cell>::derive_losses(std::uint32_t row, Bitboard winner, RowScratch<Cell>& scratch,
                                   Cell* out) const {
  const bool takes_nothing =
      game_.rules.all_in_mills == AllInMills::no_capture && takeable(game_, winner) == 0;
  scratch.open_mills.clear();
  for (const Bitboard mill : game_.board.mills()) {
    if ((mill & winner) == 0 && !takes_nothing && game_.rules.most_taken() > 0)
      scratch.open_mills.push_back(to_column(mill, winner));
  }
  scratch.greatest_win.assign(columns_.count() + vector_cells<Cell>, 0);
  for_each_arrival(winner, scratch.open_mills,
                   [&](const Arrival& arrival) { follow_quiet_move(row, arrival, scratch); });
  std::copy_n(scratch.greatest_win.begin(), columns_.count(), out);

  scratch.undecided.resize(columns_.words());
  find_marks<Cell>({out, columns_.count()}, scratch.undecided.data());
  for (std::vector<MillMove>& moves : scratch.mill_moves) moves.clear();
  for_each_arrival(winner, scratch.open_mills,
                   [&](const Arrival& arrival) { list_mill_moves(arrival, scratch); });
  for (const bool places : {false, true}) {
    for (const int takes : {1, 2}) follow_captures(winner, {places, takes}, scratch, out);
  }
  if (blocked_termination(game_).outcome == Outcome::draw)
    std::replace(out, out + columns_.count(), Cell{0}, drawn_);
}

template <class Cell>
template <class Visit>
void RowRules<Cell>::for_each_arrival(Bitboard winner, std::span<const Column> mills, Visit&& visit) const {
  const Bitboard free = game_.board.all() & ~winner;
  const bool moves = game_.rules.may_move(table_.loser_hand());
  const bool flies = game_.rules.flies(table_.loser_pieces(), table_.loser_hand());
  Arrival arrival{};
  const auto arrive_from = [&](Column from) {
    arrival.from = from;
    arrival.partners.clear();
    for (const Column mill : mills) {
      if (!mill.meets(arrival.to) || mill.meets(from)) continue;
      const Column pair = mill ^ arrival.to;
      arrival.partners.emplace_back(columns_.having(pair.least()).data(),
                                    columns_.having((pair ^ Column::of(pair.least())).least()).data());
    }
    visit(arrival);
  };
  for (int variable = 0; const Point to : Points(free)) {
    arrival.to = Column::of(variable++);
    if (table_.loser_hand() > 0) arrive_from({});
    if (!moves) continue;
    for (const int from : to_column(free & (flies ? ~bit(to) : game_.board.neighbours(to)), winner))
      arrive_from(Column::of(from));
  }
}

template <class Cell>
void RowRules<Cell>::follow_quiet_move(std::uint32_t row, const Arrival& arrival,
                                       RowScratch<Cell>& scratch) const {
  scratch.quiet = columns_.all();
  for (const auto& [first, second] : arrival.partners) {
    for (std::size_t word = 0; std::uint64_t& quiet : scratch.quiet) {
      quiet &= ~(first[word] & second[word]);
      ++word;
    }
  }
  const bool places = arrival.from.empty();
  const Cell* wins = children_[MoveKind{places, 0}.number()].marked_row(row);
  lane_loops<Cell>().raise((places ? placing_ : sliding_).change(arrival.from, arrival.to),
                           scratch.quiet.data(), wins != nullptr ? wins : no_wins_.data(),
                           scratch.greatest_win.data());
}

template <class Cell>
void RowRules<Cell>::list_mill_moves(const Arrival& arrival, RowScratch<Cell>& scratch) const {
  if (arrival.partners.empty()) return;
  const bool places = arrival.from.empty();
  const bool takes_two = game_.rules.most_taken() > 1;
  const Column change = arrival.from | arrival.to;
  const Column* sets = columns_.sets().data();
  const std::uint64_t* standing = (places ? columns_.all() : columns_.having(arrival.from.least())).data();
  const std::uint64_t* in_the_way = columns_.having(arrival.to.least()).data();
  const std::uint64_t* undecided = scratch.undecided.data();
  for (std::size_t word = 0, end = columns_.words(); word < end; ++word) {
    Tallies mills;
    for (const auto& [first, second] : arrival.partners) mills.add(first[word] & second[word]);
    for_each_bit(word, mills.once & undecided[word] & standing[word] & ~in_the_way[word],
                 [&](std::size_t column) {
                   const int takes = takes_two && (mills.twice >> column % 64 & 1) != 0 ? 2 : 1;
                   scratch.mill_moves[MoveKind{places, takes}.number()].push_back(
                       {static_cast<std::uint32_t>(column), sets[column] ^ change});
                 });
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
    const Move capture{.take = take, .second_take = second};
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
    } else if (const auto termination = evident_termination(game_, sides)) {
      const Cell lost = table_.winner_moves() ? unmarked<Cell> : 0;
      out[column] = termination->outcome == Outcome::loss ? lost : drawn_;
    }
  }
}

template class RowRules<std::uint8_t>;
template class RowRules<std::uint16_t>;

}  // namespace morris
