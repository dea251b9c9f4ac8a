// Fails unless the proof's NEON loops write what the plain ones do.
#include <cstdio>

#include "tests/support/lane_trial.hpp"

namespace {

template <class Cell>
bool agree() {
  const auto& neon = morris::lane_loops<Cell>();
  const auto& plain = morris::plain_lane_loops<Cell>();
  for (unsigned seed = 0; seed < 100; ++seed) {
    if (morris::test::try_lane_loops(neon, seed) != morris::test::try_lane_loops(plain, seed)) return false;
  }
  return &neon != &plain;
}

}  // namespace

int main() {
  const bool agreed = agree<std::uint8_t>() && agree<std::uint16_t>();
  std::puts(agreed ? "The proof's NEON loops agree with the plain ones"
                   : "The proof's NEON loops are missing, or differ from the plain ones");
  return agreed ? 0 : 1;
}
