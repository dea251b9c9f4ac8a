#include "solver/retrograde/flights.hpp"

#include <utility>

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
  // Three pieces are by far the commonest case, and a loop of known length is much quicker.
  const bool all_three = sizes_ == bit(3);
  const auto for_each_column = [&](auto&& visit) {
    const Lift* lift = lifts_.data();
    for (const Bitboard column : all_three ? columns() : columns().first(0))
      visit(column, std::span<const Lift, 3>(std::exchange(lift, lift + 3), 3));
    for (const Bitboard column : all_three ? columns().first(0) : columns()) {
      visit(column, std::span(std::exchange(lift, lift + count(column)), count(column)));
    }
  };
  Bitboard* const landings = exits.data();
  for_each_column([&](Bitboard column, auto lifts) {
    if (test_bit(wins, column)) return;
    const Bitboard safe = ~in_mills(column, mills);
    for (const Lift& lift : lifts) landings[lift.staying] |= lift.lifted & safe;
  });
  std::size_t found = 0;
  for_each_column([&](Bitboard column, auto lifts) {
    Bitboard elsewhere = 0;
    for (const Lift& lift : lifts) elsewhere |= landings[lift.staying] & ~lift.lifted;
    cornered[found] = column;
    found += elsewhere == 0 ? 1 : 0;
  });
  return found;
}

}  // namespace morris
