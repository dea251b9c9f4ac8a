#include "solver/retrograde/rows/row.hpp"

#include <algorithm>

namespace morris {

void Row::go_to(Bitboard winner) {
  winner_ = winner;
  free_ = game_.board.all() & ~winner;
  over_ = game_.rules.row_wins && game_.board.in_mills(winner) != 0;
  mills_.clear();
  for (const Bitboard mill : game_.board.mills()) {
    if ((mill & winner) == 0) mills_.push_back(to_column(mill, winner));
  }
}

Bitboard Row::exposed() const {
  const Bitboard loose = winner_ & ~game_.board.in_mills(winner_);
  return loose == 0 && game_.rules.all_in_mills == AllInMills::take_any ? winner_ : loose;
}

void Row::add_link(Point from, Point to) {
  if (over_) return;
  const Bitboard standing = from == no_point ? winner_ : winner_ & ~bit(from);
  const RowOf row = index_.row_of(to == no_point ? standing : standing | bit(to));
  const bool takes = to != no_point && !game_.rules.row_wins && game_.board.closes_mill(standing, to);
  links_.push_back({row.row, static_cast<std::uint8_t>(row.symmetry), from, to, takes});
}

std::span<const Link> Row::sorted_links() {
  const auto taking = std::ranges::partition(links_, [](const Link& link) { return !link.takes; });
  std::ranges::sort(taking, {}, &Link::to);
  return links_;
}

std::span<const Link> Row::placements() {
  links_.clear();
  for (const Point to : Points(free_)) add_link(no_point, to);
  return sorted_links();
}

std::span<const Link> Row::slides(int hand) {
  links_.clear();
  const bool flies = game_.rules.flies(count(winner_), hand);
  for (const Point from : Points(winner_)) {
    for (const Point to : Points(flies ? free_ : free_ & game_.board.neighbours(from))) add_link(from, to);
  }
  return sorted_links();
}

std::span<const Link> Row::removals() {
  links_.clear();
  for (const Point from : Points(exposed())) add_link(from, no_point);
  return links_;
}

Renaming Row::renaming(const Link& link) const {
  const Bitboard source_free = index_.transform(link.symmetry, free_after(link));
  std::array<std::uint8_t, max_points> variable_at{};
  variable_at.fill(Renaming::absent);
  Renaming renaming;
  for (const Point point : Points(source_free))
    variable_at[point] = static_cast<std::uint8_t>(renaming.source_variables++);
  const Permutation& symmetry = game_.board.symmetries()[link.symmetry];
  for (const Point point : Points(free_))
    renaming.source_of[renaming.target_variables++] = variable_at[symmetry[point]];
  return renaming;
}

// "Not both of two partners" is two disjoint terms: one lacks the first, and the other has it and lacks the
// second.
void Row::add_outside_mills(Term term, Column arrival, std::span<const Column> mills) {
  while (!mills.empty() &&
         (!mills.front().has_all(arrival) || (mills.front() & ~arrival).meets(term.zeros | term.flip))) {
    mills = mills.subspan(1);
  }
  if (mills.empty()) return terms_.push_back(term);
  for (const int partner : mills.front() & ~arrival & ~term.ones) {
    add_outside_mills({term.ones, term.zeros | Column::of(partner), term.flip}, arrival, mills.subspan(1));
    term.ones |= Column::of(partner);
  }
}

void Row::add_move(Term term, Column arrival, bool taking) {
  if (over_) return;
  if (!taking) return add_outside_mills(term, arrival, taking_mills());
  for (const Column mill : taking_mills()) {
    if ((mill & term.flip) == arrival)
      terms_.push_back({term.ones | (mill & ~arrival), term.zeros, term.flip});
  }
}

std::span<const Term> Row::loser_placements(bool taking) {
  terms_.clear();
  for (const int variable : Column::below(variables())) {
    const Column to = Column::of(variable);
    add_move({.zeros = to, .flip = to}, to, taking);
  }
  return terms_;
}

std::span<const Term> Row::loser_slides(bool taking) {
  terms_.clear();
  for (const Point from : Points(free_)) {
    for (const Point to : Points(free_ & game_.board.neighbours(from))) {
      add_move({variable(from), variable(to), variable(from) | variable(to)}, variable(to), taking);
    }
  }
  return terms_;
}

std::span<const Term> Row::loose_takes(Column vacant) {
  terms_.clear();
  for (const int variable : Column::below(variables()) & ~vacant) {
    const Column taken = Column::of(variable);
    add_outside_mills({taken, vacant, taken}, taken, mills_);
  }
  return terms_;
}

void Row::add_unions(Column column, std::span<const Column> mills, int most) {
  for (std::size_t i = 0; i < mills.size(); ++i) {
    const Column grown = column | mills[i];
    if (grown == column || grown.count() > most) continue;
    unions_.push_back(grown);
    add_unions(grown, mills.subspan(i + 1), most);
  }
}

std::span<const Column> Row::all_in_mills(int most) {
  unions_.clear();
  if (game_.rules.all_in_mills == AllInMills::take_any) add_unions({}, mills_, most);
  return unions_;
}

}  // namespace morris
