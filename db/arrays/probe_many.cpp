#include "db/arrays/probe_many.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "db/arrays/move_index.hpp"
#include "db/arrays/table_order.hpp"
#include "db/probe/answer.hpp"
#include "db/probe/progress.hpp"
#include "platform/parallel.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// The outcome of a row that is no win, and has yet to be looked up among the losses.
constexpr std::int8_t undecided = 2;

/// Sorts the rows for the tables of `kind`, and calls `visit(prober, row, position)` in parallel.
///
/// A pass that would overflow the shared cache gains nothing from that cache. Each thread then has a prober
/// of its own, whose few blocks stay in the processor's cache. Tables that are derived need the shared cache.
template <class Visit>
void visit_in_order(Prober& shared, std::vector<RowNumber>& order, const PositionAt& position_at,
                    TableKind kind, const Visit& visit) {
  constexpr std::size_t own_cache_bytes = std::size_t{256} << 10;
  Tables& tables = shared.tables();
  const bool overflows =
      sort_for_tables(order, position_at, shared.archive().index(), kind) > tables.cache_bytes();
  PerThread<std::unique_ptr<Prober>> own;
  const auto prober_for = [&](const Subspace& subspace) -> Prober& {
    Tables::Open* open = overflows ? tables.find({subspace, kind}) : nullptr;
    if (open == nullptr || !open->stored || tables.find_metric(*open) == Tables::Presence::left_out)
      return shared;
    if (!own.mine()) own.mine() = std::make_unique<Prober>(shared.archive(), own_cache_bytes);
    return *own.mine();
  };

  for_each_range(order.size(), [&](std::size_t first, std::size_t end) {
    // The positions lie scattered. Fetched together, their cache misses overlap.
    std::vector<Position> positions;
    positions.reserve(end - first);
    for (std::size_t i = first; i < end; ++i) positions.push_back(position_at(order[i]));
    Prober& prober =
        shared.archive().game().ending(positions[0]) ? shared : prober_for(positions[0].subspace());
    for (std::size_t i = first; i < end; ++i) visit(prober, order[i], positions[i - first]);
  });
}

/// The value of a position, or nothing if it is no win and only the table of losses can tell more.
std::optional<Value> value_by_wins(Prober& prober, const Position& position) {
  if (position.capture_pending() || is_out_of_time(prober.archive().definition().rules, position.clock()))
    return value_of(prober, position);
  try {
    return prober.value_if_marked(position.sides(), TableKind::wins, position.clock());
  } catch (const MissingTable&) {
    return value_of(prober, position);
  }
}

void store_value(ValueRows& values, std::size_t row, const Value& value) {
  values.outcomes[row] = number_of(value.outcome);
  values.plies[row] = count_of(value).value_or(-1);
}

/// The values of any positions. Under a move limit, the column of plies holds the plies to a capture. The two
/// tables of a subspace order their positions differently, so each gets a pass of its own.
ValueRows probe_rows(Prober& prober, std::size_t count, const PositionAt& position_at) {
  std::vector<RowNumber> order = all_rows(count);
  ValueRows values{std::vector(count, undecided), std::vector(count, -1)};
  visit_in_order(prober, order, position_at, TableKind::wins,
                 [&](Prober& reader, RowNumber row, const Position& position) {
                   if (const auto value = value_by_wins(reader, position)) store_value(values, row, *value);
                 });

  order.clear();
  for (RowNumber row = 0; row < count; ++row) {
    if (values.outcomes[row] != undecided) continue;
    order.push_back(row);
    values.outcomes[row] = number_of(Outcome::draw);
  }
  visit_in_order(
      prober, order, position_at, TableKind::losses,
      [&](Prober& reader, RowNumber row, const Position& position) {
        if (const auto value = reader.value_if_marked(position.sides(), TableKind::losses, position.clock()))
          store_value(values, row, *value);
      });
  return values;
}

Unsolved no_depth(const Archive& archive, const Subspace& subspace, Outcome outcome) {
  const Unsolved missing = archive.missing(
      {{subspace, outcome == Outcome::win ? TableKind::wins : TableKind::losses}, Content::metric});
  return {subspace,
          fmt::format("{}, and the quickest wins and longest defences need the depths", missing.what()),
          {subspace},
          missing.extras()};
}

/// Whether a legal move keeps the outcome of its position, and the plies if `value` has them.
bool keeps(Prober& prober, const Position& position, const Value& value, Move move) {
  const Rules& rules = prober.archive().definition().rules;
  const Sides next = after(position.sides(), move);
  const int clock = clock_after(rules, position.clock(), move);
  if (value.outcome == Outcome::draw) return !prober.is_marked(next, TableKind::wins, clock);

  const TableKind kind = value.outcome == Outcome::win ? TableKind::losses : TableKind::wins;
  const auto keeps_outcome = [&] {
    return value.outcome == Outcome::loss || prober.is_marked(next, kind, clock);
  };
  if (!count_of(value)) return keeps_outcome();
  if (value.to_capture && resets_clock(move)) return value.to_capture == 1 && keeps_outcome();
  const std::optional<Value> kept = prober.value_if_marked(next, kind, clock);
  if (kept && !count_of(*kept)) throw no_depth(prober.archive(), subspace_of(next), kept->outcome);
  return kept && value_before(move, *kept) == value;
}

void add_optimal(Prober& prober, const Position& position, const Value& value,
                 std::vector<MoveIndex>& moves) {
  const Definition& game = prober.archive().definition();
  const MoveNumbers numbers(game);
  const std::size_t before = moves.size();
  bool has_move = false;
  for_each_legal_move(game, position.sides(), position.clock(), [&](Move move) {
    has_move = true;
    if (keeps(prober, position, value, move)) moves.push_back(numbers.index_of(move));
  });
  if (has_move && moves.size() == before) throw disagreement_in(prober.archive(), position.subspace());
}

void add_advancing(Prober& prober, const Position& position, std::vector<MoveIndex>& moves) {
  const MoveNumbers numbers(prober.archive().definition());
  for (const Move move : advancing_moves(prober, position, answer_of(prober, position)))
    moves.push_back(numbers.index_of(move));
}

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

ValueRows published_values(const Database& database, std::size_t count, const PositionAt& position_at,
                           const Job& job) {
  const JobScope scope(job);
  ValueRows values = with_row_in_error(
      database.impl(), count, position_at, {},
      [&](const Position& position) { value_of(database.impl(), position); },
      [&] { return probe_rows(database.impl(), count, position_at); });
  if (rules_of(database.game()).move_limit != 0) std::ranges::fill(values.plies, -1);
  return values;
}

}  // namespace

// Most moves are looked up among the opponent's wins, in the row of its pieces. That is the order of the
// position's own losses.
Labels label(Prober& prober, std::size_t count, const PositionAt& position_at, Keep keep, bool guided) {
  Labels labels{.values = probe_rows(prober, count, position_at)};
  std::vector<RowNumber> order = all_rows(count);
  sort_for_tables(order, position_at, prober.archive().index(), TableKind::losses);
  labels.optimal = gather_lists(order, [&](std::size_t row, std::vector<MoveIndex>& moves) {
    const Value value = value_at(prober.archive().definition().rules, labels.values, row);
    const Position position = position_at(row);
    const bool lacks_depth = keep == Keep::plies && value.outcome != Outcome::draw && !count_of(value);
    if (lacks_depth && !guided) throw no_depth(prober.archive(), position.subspace(), value.outcome);
    if (lacks_depth && value.outcome == Outcome::win) return add_advancing(prober, position, moves);
    add_optimal(prober, position, keep == Keep::plies ? value : Value{value.outcome}, moves);
  });
  return labels;
}

ValueRows probe_many(const Database& database, PositionRows rows, const Job& job) {
  return published_values(database, rows.sides.size(), reader_of(database.game(), rows), job);
}

ValueRows probe_many(const Database& database, std::span<const Position> positions, const Job& job) {
  const auto position_at = [&](std::size_t row) {
    check_same_game(database.game(), positions[row]);
    return positions[row];
  };
  return published_values(database, positions.size(), position_at, job);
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
      [&] { return label(prober, rows.sides.size(), position_at, keep, guided).optimal; });
}

}  // namespace morris
