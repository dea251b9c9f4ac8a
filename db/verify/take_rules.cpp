#include "db/verify/take_rules.hpp"

#include <algorithm>

namespace morris {

template <class Cell>
TakeRules<Cell>::TakeRules(const Definition& game, const TableId& child, int takes)
    : game_(game),
      variables_(game.board.size() - child.winner_pieces()),
      pieces_left_(child.loser_pieces()),
      apart_(variables_) {
  for (int left = 0; left <= takes; ++left) columns_.emplace_back(variables_, child.loser_pieces() + left);
}

template <class Cell>
void TakeRules<Cell>::find_takeable(Bitboard winner, const RowColumns& columns,
                                    TakeScratch<Cell>& scratch) const {
  auto& takeable = scratch.takeable;
  for (int variable = 0; variable < variables_; ++variable) takeable[variable] = columns.having(variable);
  if (game_.rules.take_from_mills) return;

  for (const Bitboard points : game_.board.mills()) {
    if ((points & winner) != 0) continue;
    const Column mill = to_column(points, winner);
    for (std::size_t word = 0; word < columns.words(); ++word) {
      const std::uint64_t closed = columns.having_all(mill, word);
      for (const int variable : mill) takeable[variable][word] &= ~closed;
    }
  }
  if (game_.rules.all_in_mills != AllInMills::take_any) return;
  for (std::size_t word = 0; word < columns.words(); ++word) {
    std::uint64_t any = 0;
    for (int variable = 0; variable < variables_; ++variable) any |= takeable[variable][word];
    for (int variable = 0; variable < variables_; ++variable)
      takeable[variable][word] |= columns.having(variable)[word] & ~any;
  }
}

template <class Cell>
void TakeRules<Cell>::best_takes(Bitboard winner, const Cell* losses, TakeScratch<Cell>& scratch,
                                 Cell* out) const {
  for (std::size_t left = 1; left < columns_.size(); ++left) {
    const RowColumns& columns = columns_[left];
    if (left + 1 < columns_.size()) scratch.cells.resize(columns.count());
    Cell* const best = left + 1 < columns_.size() ? scratch.cells.data() : out;
    apart_.least_without(pieces_left_ + static_cast<int>(left), losses, best);
    if (!game_.rules.take_from_mills) spare_mills(winner, left, losses, scratch, best);
    losses = scratch.cells.data();
  }
}

/// Chooses again in the columns that hold a mill, where not every piece may go.
template <class Cell>
void TakeRules<Cell>::spare_mills(Bitboard winner, std::size_t left, const Cell* losses,
                                  TakeScratch<Cell>& scratch, Cell* __restrict best) const {
  const RowColumns& columns = columns_[left];
  const Column* sets = columns.sets().data();
  const SplitSum rank = columns_[left - 1].rank();
  columns.find_milled(game_.board, winner, scratch.milled);
  find_takeable(winner, columns, scratch);
  for (std::size_t word = 0; word < columns.words(); ++word) {
    const std::uint64_t milled = scratch.milled[word];
    if (milled == 0) continue;
    for_each_bit(word, milled, [&](std::size_t column) { best[column] = unmarked<Cell>; });
    for (int variable = 0; variable < variables_; ++variable) {
      for_each_bit(word, milled & scratch.takeable[variable][word], [&](std::size_t column) {
        best[column] = std::min(best[column], losses[rank(sets[column] ^ Column::of(variable))]);
      });
    }
  }
}

// Under "take-any" a set of enough pieces always has enough to take.
template <class Cell>
void TakeRules<Cell>::take_fewer(Bitboard winner, const Cell* fewer, TakeScratch<Cell>& scratch,
                                 Cell* out) const {
  if (game_.rules.all_in_mills == AllInMills::take_any) return;
  const RowColumns& columns = columns_.back();
  find_takeable(winner, columns, scratch);
  for (std::size_t word = 0; word < columns.words(); ++word) {
    Tallies loose;
    for (int variable = 0; variable < variables_; ++variable) loose.add(scratch.takeable[variable][word]);
    const std::uint64_t enough = columns_.size() == 2 ? loose.once : loose.twice;
    for_each_bit(word, columns.all()[word] & ~enough,
                 [&](std::size_t column) { out[column] = fewer[column]; });
  }
}

template class TakeRules<std::uint8_t>;
template class TakeRules<std::uint16_t>;

}  // namespace morris
