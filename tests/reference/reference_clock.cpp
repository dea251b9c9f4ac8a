#include "tests/reference/reference_clock.hpp"

#include <optional>
#include <utility>

#include "solver/game/moves.hpp"

namespace morris {

ReferenceClock::Result ReferenceClock::value(const Sides& sides, int clock, Move move) {
  const bool quiet = move.from != no_point && move.take == no_point;
  const Result next = value(after(sides, move), quiet ? clock + 1 : 0);
  if (next.outcome == Outcome::draw) return {};
  return {next.outcome == Outcome::win ? Outcome::loss : Outcome::win,
          static_cast<std::uint16_t>(quiet ? next.to_capture + 1 : 1)};
}

ReferenceClock::Result ReferenceClock::value(const Sides& sides, int clock) {
  const std::uint64_t key = std::uint64_t{sides.mover << 16 | sides.other} << 32 | clock << 8 |
                            sides.mover_hand << 4 | sides.other_hand;
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  if (const auto termination = termination_of(game_, sides)) return known_[key] = {termination->outcome};
  if (clock == game_.rules.move_limit) return known_[key] = {};

  const auto merit = [](const Result& result) {
    return std::pair(result.outcome, result.outcome == Outcome::win ? -result.to_capture : result.to_capture);
  };
  Result best{Outcome::loss};
  for_each_move(game_, sides, [&](Move move) {
    if (const Result result = value(sides, clock, move); merit(result) > merit(best)) best = result;
  });
  return known_[key] = best;
}

}  // namespace morris
