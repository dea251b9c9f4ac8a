#include "db/arrays/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <numeric>

#include "platform/parallel.hpp"

namespace morris {

RowError::RowError(std::size_t row, const std::string& cause)
    : InputError(fmt::format("row {}: {}", row, cause)), row_(row) {}

void ValueRows::push_back(const Value& value) {
  outcomes.push_back(number_of(value.outcome));
  plies.push_back(value.plies.value_or(-1));
}

PositionAt reader_of(const Game& game, PositionRows rows) {
  if (rows.clocks.empty()) return [&game, rows](std::size_t row) { return game.position(rows.sides[row]); };
  if (rows.clocks.size() != rows.sides.size()) {
    throw RowError(
        std::min(rows.clocks.size(), rows.sides.size()),
        fmt::format("there are {} positions and {} clocks", rows.sides.size(), rows.clocks.size()));
  }
  return [&game, rows](std::size_t row) {
    const auto [mover, other, mover_hand, other_hand] = rows.sides[row];
    return game.position(Setup{mover, other, mover_hand, other_hand, Color::black, 0, rows.clocks[row]});
  };
}

void for_each_range(std::size_t count, const std::function<void(std::size_t, std::size_t)>& visit) {
  parallel_for((count + rows_per_task - 1) / rows_per_task, [&](std::uint64_t task) {
    visit(task * rows_per_task, std::min<std::size_t>(count, (task + 1) * rows_per_task));
  });
}

void check_each_row(std::size_t count, const std::function<void(std::size_t)>& visit) {
  std::mutex mutex;
  std::atomic<std::size_t> faulty = count;
  std::string cause;
  for_each_range(count, [&](std::size_t row, std::size_t end) {
    if (row > faulty) return;
    try {
      for (; row < end; ++row) visit(row);
    } catch (const InputError& error) {
      const std::scoped_lock lock(mutex);
      if (row > faulty) return;
      faulty = row;
      cause = error.what();
    }
  });
  if (faulty < count) throw RowError(faulty, cause);
}

void check_row_count(std::size_t count) {
  constexpr RowNumber most = std::numeric_limits<RowNumber>::max();
  if (count > most) throw InputError(fmt::format("one call takes at most {} rows", most));
}

std::vector<RowNumber> all_rows(std::size_t count) {
  check_row_count(count);
  std::vector<RowNumber> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

// A list's place is known only once all lists have their lengths, so each task first keeps its moves in a
// vector of its own.
MoveLists gather_lists(std::span<const RowNumber> order,
                       const std::function<void(std::size_t, std::vector<MoveIndex>&)>& list) {
  MoveLists lists;
  lists.starts.resize(order.size() + 1);
  std::vector<std::vector<MoveIndex>> by_task(order.size() / rows_per_task + 1);
  for_each_range(order.size(), [&](std::size_t first, std::size_t end) {
    std::vector<MoveIndex> moves;
    for (std::size_t i = first; i < end; ++i) {
      const auto before = std::ssize(moves);
      list(i, moves);
      std::sort(moves.begin() + before, moves.end());
      lists.starts[order[i] + 1] = std::ssize(moves) - before;
    }
    by_task[first / rows_per_task].assign(moves.begin(), moves.end());
  });

  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.moves.resize(lists.starts.back());
  for_each_range(order.size(), [&](std::size_t first, std::size_t end) {
    const MoveIndex* next = by_task[first / rows_per_task].data();
    for (const std::size_t row : order.subspan(first, end - first)) {
      const std::size_t length = lists[row].size();
      std::copy_n(next, length, lists.moves.begin() + lists.starts[row]);
      next += length;
    }
  });
  return lists;
}

}  // namespace morris
