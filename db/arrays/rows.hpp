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

/// The row numbers from 0 to `count` - 1. Throws InputError if a RowNumber cannot hold them.
std::vector<RowNumber> all_rows(std::size_t count);

/// Calls `list(row, moves)` in parallel, for each row to append its moves. `order` holds every row once, and
/// the calls roughly follow it.
MoveLists gather_lists(std::span<const RowNumber> order,
                       const std::function<void(std::size_t, std::vector<MoveIndex>&)>& list);

constexpr std::int8_t number_of(Outcome outcome) {
  return static_cast<std::int8_t>(static_cast<int>(outcome) - 1);
}

inline Value value_at(const Rules& rules, const ValueRows& values, std::size_t row) {
  return counted_value(rules, static_cast<Outcome>(values.outcomes[row] + 1),
                       values.plies[row] < 0 ? std::nullopt : std::optional(values.plies[row]));
}

}  // namespace morris
