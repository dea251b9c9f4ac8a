#include "db/arrays/probe_many.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "db/arrays/marks.hpp"
#include "db/arrays/optimal_moves.hpp"
#include "db/probe/answer.hpp"
#include "db/probe/progress.hpp"
#include "platform/parallel.hpp"
#include "solver/game/legality.hpp"

namespace morris {
namespace {

/// Returns `work()`. If a table is missing, it tries `ask` on one row of each subspace, so that the error can
/// name the first row that fails. The error's remedy includes the `extras`.
template <class Ask, class Work>
auto with_row_in_error(Prober& prober, std::size_t count, const PositionAt& position_at, Extras extras,
                       const Ask& ask, const Work& work) {
  try {
    return work();
  } catch (const MissingTable& first) {
    std::set<Subspace> tried;
    for (std::size_t row = 0; row < count; ++row) {
      const Position position = position_at(row);
      if (tried.contains(position.subspace()) || prober.archive().game().ending(position)) continue;
      try {
        ask(position);
      } catch (const MissingTable& error) {
        throw Unsolved(error.subspace(), fmt::format("row {}: {}", row, error.what()), {}, extras);
      }
      tried.insert(position.subspace());
    }
    throw Unsolved(first.subspace(), first.what(), {}, extras);
  }
}

/// Checks the rows, which `position_at` gives as positions, and finds their values. No table holds half a
/// turn, so a pending capture is searched at once.
ValueRows values_of(Prober& prober, PositionRows rows, const PositionAt& position_at) {
  check_row_count(rows.sides.size());
  ValueRows values{std::vector(rows.sides.size(), undecided), std::vector(rows.sides.size(), -1)};
  check_each_row(rows.sides.size(), [&](std::size_t row) {
    if (const Position position = position_at(row); position.capture_pending())
      store_value(values, row, value_of(prober, position));
  });
  decide_rows(prober, rows, values);
  return values;
}

ValueRows published_values(const Database& database, PositionRows rows, const PositionAt& position_at,
                           const Job& job) {
  const JobScope scope(job);
  ValueRows values = with_row_in_error(
      database.impl(), rows.sides.size(), position_at, {},
      [&](const Position& position) { value_of(database.impl(), position); },
      [&] { return values_of(database.impl(), rows, position_at); });
  if (rules_of(database.game()).move_limit != 0) std::ranges::fill(values.plies, -1);
  return values;
}

}  // namespace

// The two tables of a subspace order their positions differently, so each gets a pass of its own.
void decide_rows(Prober& prober, PositionRows rows, ValueRows& values) {
  for (const TableKind kind : wins_and_losses)
    mark_rows(prober, rows, {kind, Content::metric, undecided}, values);
  std::ranges::replace(values.outcomes, undecided, number_of(Outcome::draw));
}

ValueRows probe_many(const Database& database, PositionRows rows, const Job& job) {
  return published_values(database, rows, reader_of(database.game(), rows), job);
}

ValueRows probe_many(const Database& database, std::span<const Position> positions, const Job& job) {
  std::vector<Sides> sides(positions.size());
  std::vector<int> clocks(positions.size());
  std::ranges::transform(positions, sides.begin(), &Position::sides);
  std::ranges::transform(positions, clocks.begin(), &Position::clock);
  const auto position_at = [&](std::size_t row) {
    check_same_game(database.game(), positions[row]);
    return positions[row];
  };
  return published_values(database, {sides, clocks}, position_at, job);
}

MoveLists optimal_moves(const Database& database, PositionRows rows, Keep keep, const Job& job) {
  const JobScope scope(job);
  const PositionAt position_at = reader_of(database.game(), rows);
  Prober& prober = database.impl();
  const bool guided = keep == Keep::plies && has_guides(prober);
  const Extras extras{.depths = keep == Keep::plies && !guided ? Depths::all : Depths::none,
                      .progress = guided};
  return with_row_in_error(
      prober, rows.sides.size(), position_at, extras,
      [&](const Position& position) { answer_of(prober, position); },
      [&] { return optimal_lists(prober, rows, values_of(prober, rows, position_at), keep, guided); });
}

}  // namespace morris
