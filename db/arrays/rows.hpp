// What the functions on many positions share: checking rows, and dividing them among threads.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "morris/arrays.hpp"
#include "solver/game/moves.hpp"

namespace morris {

/// Gives the position in a row. It must be safe to call from any thread.
using PositionAt = std::function<Position(std::size_t row)>;
using RowNumber = std::uint32_t;

inline constexpr std::size_t rows_per_task = 512;

/// The result checks each row that it reads, and throws InputError. The game and the rows must outlive it.
PositionAt reader_of(const Game& game, PositionRows rows);

/// Calls `visit(first, end)` in parallel, for ranges of `rows_per_task` that make up `count`.
void for_each_range(std::size_t count, const std::function<void(std::size_t, std::size_t)>& visit);

/// Calls `visit(row)` in parallel. The InputError of the first row that has one becomes a RowError.
void check_each_row(std::size_t count, const std::function<void(std::size_t)>& visit);

/// Throws InputError if a RowNumber cannot number so many rows.
void check_row_count(std::size_t count);
/// The row numbers from 0 to `count` - 1, which are checked likewise.
std::vector<RowNumber> all_rows(std::size_t count);

/// Calls `list(i, moves)` in parallel, to append the moves of the row `order[i]`. `order` holds every row
/// once.
MoveLists gather_lists(std::span<const RowNumber> order,
                       const std::function<void(std::size_t, std::vector<MoveIndex>&)>& list);

constexpr std::int8_t number_of(Outcome outcome) {
  return static_cast<std::int8_t>(static_cast<int>(outcome) - 1);
}

inline int clock_at(PositionRows rows, std::size_t row) { return rows.clocks.empty() ? 0 : rows.clocks[row]; }

/// Under a move limit, the column of plies takes the plies to a capture.
inline void store_value(ValueRows& values, std::size_t row, const Value& value) {
  values.outcomes[row] = number_of(value.outcome);
  values.plies[row] = count_of(value).value_or(-1);
}

inline Value value_at(const Rules& rules, const ValueRows& values, std::size_t row) {
  return counted_value(rules, static_cast<Outcome>(values.outcomes[row] + 1),
                       values.plies[row] < 0 ? std::nullopt : std::optional(values.plies[row]));
}

}  // namespace morris
