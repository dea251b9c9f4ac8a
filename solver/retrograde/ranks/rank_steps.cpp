// Runs the steps that rank the draws with empty hands.
#include "solver/retrograde/depths/depth_passes.hpp"
#include "solver/retrograde/ranks/rank_levels.hpp"
#include "solver/retrograde/steps.hpp"

namespace morris {
namespace {

using Byte = std::uint8_t;

/// Gives `won_byte` or `lost_byte` to the entries that a stored table marks.
void overlay_marks(SolveContext& context, const TableId& marked, Byte byte, RankTable& table) {
  RowSource<Byte> source(context, {marked, Content::values});
  parallel_for_rows(shape_of(context.index, marked).rows, source.batch_rows(), [&](std::uint32_t row) {
    const std::span<const Word> bits = source.get(row).bits;
    context.kernels.narrow.erase(bits, table.row(row));
    if (byte == won_byte) context.kernels.narrow.raise(bits, 1, table.row(row));
  });
}

/// One side of a pair of piece counts, as the winner.
struct Side {
  Side(int own_pieces, int other_pieces)
      : pieces(own_pieces),
        size(other_pieces),
        step{.layer = {pieces, 0, 0, TableKind::losses},
             .metric = Metric::rank,
             .sweeps = true,
             .solved = Sizes::of(size)} {}

  [[nodiscard]] Side other() const { return {size, pieces}; }
  [[nodiscard]] TableId wins() const { return step.layer.after_loser_slides().table(size); }
  [[nodiscard]] TableId losses() const { return step.layer.table(size); }
  [[nodiscard]] std::size_t elements(const Index& index) const {
    return largest_table(index, step.layer, step.solved);
  }
  /// The elements of the largest among the side's table and those that its captures lead to.
  [[nodiscard]] std::size_t capture_elements(const Index& index, int most_taken) const {
    return largest_table(index, step.layer, Sizes::below(size + 1) & ~Sizes::below(size - most_taken));
  }

  int pieces;
  int size;
  Step step;
};

/// Fills `moves`, where the side is to move, with its wins and with what its best capture or the rules give.
void rank_captures(SolveContext& context, const Side& side, Arena arena, RankTable& moves) {
  DepthStep<Byte> work(context, side.step);
  const int most = most_taken(context.game, false, side.pieces, 0);
  WinnerTarget<Byte> target(work, side.step.layer, most, side.capture_elements(context.index, most), arena);
  const bool is_full = side.size == work.shape.variables;
  if (!is_full) target.find_captures(side.size);

  moves.columns = &context.columns(side.pieces, side.size);
  const Columns* shared = is_full ? nullptr : &context.columns(side.pieces + 1, side.size);
  parallel_for_rows(work.shape.rows.size(), [&](std::uint32_t row) {
    DepthRules<Byte>& rules = work.rules.mine();
    rules.row().go_to(work.shape.rows[row]);
    std::fill(moves.row(row), moves.row(row + 1), lost_byte);
    if (shared != nullptr)
      rules.follow_moves(moves.row(row), *moves.columns, *shared, taking_links(rules.row().slides(0)),
                         target.losses());
    rules.mark_finished_draws(moves.row(row), side.size, 0, work.cells.drawn());
  });
  overlay_marks(context, side.wins(), won_byte, moves);
}

/// Finds all that the side can force beyond the endgame that it is in. See RankLevels for the tables.
ForcedRanks sweep_ranks(SolveContext& context, const Side& side, Arena arena, const RankTable& winner_moves,
                        const RankTable& loser_moves) {
  const StepShape shape(context, side.step);
  const auto take_rows = [&] { return take_layer(context.index, side.pieces, arena); };
  const SweepMemory memory{take_rows(), take_rows(), {take_rows().words, take_rows().words}};
  load_values(context, Layer::of(side.wins()), shape.sizes, memory.wins);
  load_values(context, side.step.layer, shape.sizes, memory.open);
  parallel_for_rows(shape.rows.size(), [&](std::uint32_t row) {
    for (std::size_t word = 0; word < shape.words; ++word) memory.open.row(row)[word] ^= shape.wanted[word];
  });
  ForcedRanks forced(shape.rows.size());
  RankLevels levels(shape, winner_moves, loser_moves,
                    rank_byte(context.store.endgames().rank_of(side.pieces, side.size)), forced);
  sweep(shape, memory, &levels);
  return forced;
}

struct BatchBuffers {
  BatchBuffers(const TableShape& shape, std::size_t rows)
      : bits(rows * shape.row_words()),
        cells(rows * shape.columns),
        ranks(shape.columns + slack),
        before(shape.row_words()) {}

  std::vector<Word> bits;
  std::vector<ForcedRanks::Cell> cells;
  /// The ranks of one row's draws, and for each word of the row the number of draws before it.
  std::vector<Byte> ranks;
  std::vector<std::uint32_t> before;
};

/// Writes the subspace in which the other side is to move. `loser_moves` has what that side can force, and is
/// used up. What neither side claims keeps the endgame's own rank.
void store_ranks(SolveContext& context, const Side& side, RankTable& loser_moves, const ForcedRanks& forced) {
  overlay_marks(context, side.losses(), lost_byte, loser_moves);
  const Byte own = rank_byte(context.store.endgames().rank_of(side.pieces, side.size));
  const auto sink = context.store.create(draws_of(side.losses().subspace), sizeof(ForcedRanks::Cell));
  const TableShape shape = shape_of(context.index, side.losses());
  const std::uint32_t batch_rows = sink->batch_rows();
  PerThread<BatchBuffers> buffers(shape, batch_rows);
  parallel_for_tiles(shape.rows, batch_rows, [&](std::uint32_t first, std::uint32_t end) {
    BatchBuffers& mine = buffers.mine();
    ForcedRanks::Cell* cells = mine.cells.data();
    for (std::uint32_t row = first; row < end; ++row) {
      Word* const bits = &mine.bits[std::size_t{row - first} * shape.row_words()];
      const std::size_t draws =
          context.kernels.narrow.pack(loser_moves.row(row), shape.columns, bits, mine.ranks.data());
      std::transform(mine.ranks.data(), mine.ranks.data() + draws, cells,
                     [own](Byte rank) { return std::max(rank, own); });
      for (std::uint32_t word = 1; word < shape.row_words(); ++word)
        mine.before[word] = mine.before[word - 1] + count_word(bits[word - 1]);
      forced.for_each(row, [&](std::uint32_t column, ForcedRanks::Cell cell) {
        cells[mine.before[column / 64] + count_word(bits[column / 64] << (63 - column % 64)) - 1] = cell;
      });
      cells += draws;
    }
    sink->write(first / batch_rows, mine.bits,
                {reinterpret_cast<const Byte*>(mine.cells.data()), sizeof(*cells) * mine.cells.size()});
  });
  sink->commit();
}

/// Each side in turn is the winner. What the first is found to force is a capture like any other to the
/// second, which spares a transposition.
void rank_pair(SolveContext& context, const Side& first, Arena arena) {
  const Side second = first.other();
  const bool equal = first.pieces == first.size;
  const Index& index = context.index;
  RankTable first_moves{arena.take<Byte>(first.elements(index))};
  RankTable second_moves{arena.take<Byte>(equal ? 0 : second.elements(index))};
  rank_captures(context, first, arena, first_moves);
  if (!equal) rank_captures(context, second, arena, second_moves);
  const RankTable& replies = equal ? first_moves : second_moves;

  RankTable turned{arena.take<Byte>(std::max(first.elements(index), second.elements(index)))};
  transpose(context, replies, first.pieces, first.size, turned, arena);
  const ForcedRanks to_first = sweep_ranks(context, first, arena, first_moves, turned);
  if (!equal) {
    transpose(context, first_moves, second.pieces, second.size, turned, arena);
    store_ranks(context, second, turned, sweep_ranks(context, second, arena, second_moves, turned));
  }
  transpose(context, replies, first.pieces, first.size, turned, arena);
  store_ranks(context, first, turned, to_first);
}

}  // namespace

std::size_t rank_sweep_bytes(const Index& index, const Step& step, double frontier_share) {
  const Side first(step.layer.pieces, step.written.least());
  const Side second = first.other();
  const std::size_t table = Arena::footprint(std::max(first.elements(index), second.elements(index)));
  const std::size_t captures =
      (1 + step.most_taken) * Arena::footprint(std::max(first.capture_elements(index, step.most_taken),
                                                        second.capture_elements(index, step.most_taken)));
  const std::size_t bits = std::max(layer_bytes(index, first.pieces), layer_bytes(index, second.pieces));
  const auto frontier = static_cast<std::size_t>(frontier_share * static_cast<double>(bits));
  const std::size_t turning = std::max(transpose_bytes(shape_of(index, first.losses())),
                                       transpose_bytes(shape_of(index, second.losses())));
  return (first.pieces == first.size ? 1 : 2) * table + Arena::footprint(0) +
         std::max(captures, table + std::max(turning, 2 * (bits + frontier)));
}

void run_rank_sweep(SolveContext& context, const Step& step, Arena arena) {
  context.keep_columns_near(step.layer.pieces);
  rank_pair(context, {step.layer.pieces, step.written.least()}, arena);
}

}  // namespace morris
