#include "solver/retrograde/ranks/rank_levels.hpp"

#include <fmt/format.h>

namespace morris {
namespace {

/// A row's bytes are seldom in the cache, so this many are prefetched before any is used.
constexpr std::size_t batch_columns = 256;

/// Calls `visit(column, byte)` for each of the columns, with its byte in the row.
template <class Visit>
void for_each_byte(std::uint8_t* row, std::span<const Column> columns, Visit&& visit) {
  std::array<std::uint32_t, batch_columns> places;  // NOLINT(*-member-init): only those set below are read
  for (std::size_t first = 0; first < columns.size(); first += batch_columns) {
    const std::size_t size = std::min(batch_columns, columns.size() - first);
    for (std::size_t i = 0; i < size; ++i) {
      places[i] = column_number(columns[first + i]);
      __builtin_prefetch(row + places[i]);
    }
    for (std::size_t i = 0; i < size; ++i) visit(columns[first + i], row[places[i]]);
  }
}

std::uint8_t highest_rank(std::span<const std::uint8_t> bytes) {
  // Each byte is taken as one less, so that a win wraps round to the greatest.
  std::uint8_t least = lost_byte - 1;
  for (const std::uint8_t byte : bytes) least = std::min(least, static_cast<std::uint8_t>(byte - 1));
  return least + 1;
}

}  // namespace

void ForcedRanks::add(std::uint32_t row, Cell cell, std::span<const Column> columns) {
  if (columns.empty()) return;
  std::vector<std::uint32_t>& items = rows_[row];
  // These are the largest lists of a solve, so they grow by less than is usual.
  if (const std::size_t size = items.size() + columns.size() + 1; size > items.capacity())
    items.reserve(size + size / 4);
  items.push_back(new_cell + cell);
  for (const Column column : columns) items.push_back(column_number(column));
}

RankLevels::RankLevels(const StepShape& shape, const RankTable& winner_moves, const RankTable& loser_moves,
                       std::uint8_t own, ForcedRanks& forced)
    : kernels_(shape.context.kernels.narrow),
      winner_moves_(winner_moves),
      loser_moves_(loser_moves),
      own_(own),
      forced_(forced),
      columns_(winner_moves.columns->all()),
      rows_(shape.rows.size()) {
  parallel_for_rows(rows_.size(), [&](std::uint32_t row) {
    rows_[row].next_win = highest_rank({winner_moves.row(row), columns_.size()});
  });
}

bool RankLevels::goes_on_after(int level) {
  seeded_at_ = level + 1;
  rank_ = lost_byte;
  for (const RowState& row : rows_) rank_ = std::min({rank_, row.next_win, row.next_loss});
  return rank_ < own_;
}

std::size_t RankLevels::list_due_wins(std::uint32_t row, int /*level*/, Column* columns) {
  std::uint8_t& next = rows_[row].next_win;
  if (next != rank_) return 0;
  next = lost_byte;
  return kernels_.list_due(winner_moves_.row(row), columns_, rank_, next, columns);
}

void RankLevels::note_wins(std::uint32_t row, int /*level*/, std::span<const Column> columns) {
  for_each_byte(winner_moves_.row(row), columns, [rank = rank_](Column, std::uint8_t& byte) { byte = rank; });
}

std::size_t RankLevels::settle(std::uint32_t row, int level, Column* columns, std::size_t count) {
  RowState& state = rows_[row];
  std::size_t lost = 0;
  for_each_byte(loser_moves_.row(row), {columns, count}, [&](Column column, std::uint8_t capture) {
    columns[lost] = column;
    lost += capture <= rank_ ? 1 : 0;
    if (capture <= rank_ || capture >= own_) return;
    state.waiting.push_back(std::uint32_t{capture} << max_points | column.bits());
    state.next_loss = std::min(state.next_loss, capture);
  });
  if (state.next_loss == rank_) lost += release(state, columns + lost);
  const int distance = level - seeded_at_;
  if (lost > 0 && distance > max_rank_distance) {
    throw InputError(fmt::format("this game has endings over {} moves away, too far for a table of ranks",
                                 max_rank_distance));
  }
  forced_.add(row, static_cast<ForcedRanks::Cell>(distance << 8 | rank_), {columns, lost});
  return lost;
}

std::size_t RankLevels::release(RowState& state, Column* columns) const {
  std::size_t released = 0;
  state.next_loss = lost_byte;
  std::erase_if(state.waiting, [&](std::uint32_t waiting) {
    const auto capture = static_cast<std::uint8_t>(waiting >> max_points);
    if (capture == rank_) {
      columns[released++] = Column(waiting) & Column::below(max_points);
    } else {
      state.next_loss = std::min(state.next_loss, capture);
    }
    return capture == rank_;
  });
  state.waiting.shrink_to_fit();
  return released;
}

}  // namespace morris
