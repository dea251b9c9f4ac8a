#include "solver/retrograde/flights.hpp"

namespace morris {

Flights::Flights(const Rules& rules, int variables, int hand, Bitboard sizes) : variables_(variables) {
  for (const Point size : Points(sizes & ~bit(0))) {
    if (!rules.flies(size, hand)) continue;
    sizes_ |= bit(size);
    for_each_subset(variables, size, [&](Bitboard column) {
      columns_.push_back(column);
      for (const Point piece : Points(column))
        lifts_.push_back({staying_sets_ + subset_rank(column ^ bit(piece)), bit(piece)});
    });
    staying_sets_ += binomial(variables, size - 1);
  }
}

// Where a lifted piece can safely land depends only on the pieces that stay, so that is worked out once for
// each set of them. A column then escapes if one of its pieces has a landing other than where it stands.
std::size_t Flights::list_cornered(const Word* wins, std::span<const Bitboard> mills,
                                   std::vector<Bitboard>& exits, Bitboard* cornered) const {
  exits.assign(staying_sets_, 0);
  const Lift* lift = lifts_.data();
  for (const Bitboard column : columns_) {
    const Bitboard safe = test_bit(wins, column) ? 0 : ~in_mills(column, mills);
    for (Bitboard left = column; left != 0; left &= left - 1, ++lift)
      exits[lift->staying] |= lift->lifted & safe;
  }
  std::size_t found = 0;
  lift = lifts_.data();
  for (const Bitboard column : columns_) {
    Bitboard landings = 0;
    for (Bitboard left = column; left != 0; left &= left - 1, ++lift)
      landings |= exits[lift->staying] & ~lift->lifted;
    cornered[found] = column;
    found += landings == 0 ? 1 : 0;
  }
  return found;
}

}  // namespace morris
