// Indexing, move generation, and the two solvers side by side.
#include "bench/cases/cases.hpp"
#include "bench/random_positions.hpp"
#include "db/generate/solve.hpp"
#include "solver/game/subspaces.hpp"
#include "solver/retrograde/rows/row.hpp"
#include "tests/reference/reference_solver.hpp"
#include "tests/support/scratch.hpp"

namespace morris::bench {
namespace {

struct Sample {
  Game game = Game::built_in("nine-mens-morris");
  Index index{game.definition().board};
  std::vector<Position> positions = random_positions(game, game.subspaces(), 4096);

  /// Lists the rows now, so that no case is charged for it.
  Sample() {
    for (int pieces = 0; pieces <= game.definition().rules.pieces; ++pieces)
      static_cast<void>(index.rows(pieces));
  }
};

const Sample& sample() {
  static const Sample instance;
  return instance;
}

void time_entry_of(State& state) {
  const Index& index = sample().index;
  time_each(state, sample().positions, [&](const Position& position) {
    DoNotOptimize(index.entry_of(position.sides().mover, position.sides().other));
  });
}

void time_position_of(State& state) {
  const Index& index = sample().index;
  std::vector<std::pair<Subspace, Entry>> entries;
  for (const Position& position : sample().positions)
    entries.emplace_back(position.subspace(), index.entry_of(position.sides().mover, position.sides().other));
  time_each(state, entries, [&](const auto& item) {
    const auto& [subspace, entry] = item;
    DoNotOptimize(index.loser_at(index.rows(subspace.mover)[entry.row], subspace.other, entry.column));
  });
}

/// Times what a fresh process pays before its first probe.
void time_list_rows(State& state) {
  const Board& board = sample().game.definition().board;
  for ([[maybe_unused]] auto iteration : state) DoNotOptimize(Index(board).rows(9).size());
}

void time_visit_moves(State& state) {
  const Definition& game = sample().game.definition();
  time_each(state, sample().positions, [&](const Position& position) {
    for_each_move(game, position.sides(), [&](Move move) { DoNotOptimize(after(position.sides(), move)); });
  });
}

void time_list_moves(State& state) {
  const Game& game = sample().game;
  time_each(state, sample().positions,
            [&](const Position& position) { DoNotOptimize(game.moves(position)); });
}

/// The solver's own move generation, which serves all the columns of a row at once.
void time_row_moves(State& state) {
  Row row(sample().game.definition(), sample().index);
  time_each(state, sample().index.rows(7), [&](Bitboard winner) {
    row.go_to(winner);
    DoNotOptimize(row.slides(0));
    DoNotOptimize(row.loser_slides(0));
    DoNotOptimize(row.loser_slides(1));
  });
}

// Both solvers find the values and depths of Five Men's Morris up to four pieces a side, on one thread.
constexpr const char* small_case_game = "five-mens-morris";
constexpr int small_case_pieces = 4;

void time_reference_solver(State& state) {
  const Game game = Game::built_in(small_case_game);
  const std::vector<Subspace> subspaces = endgame_subspaces(game.definition(), small_case_pieces);
  for ([[maybe_unused]] auto iteration : state)
    DoNotOptimize(ReferenceSolver(game.definition(), subspaces).positions().size());
}

/// Unlike the reference solver, this one also compresses its tables and writes them.
void time_fast_solver(State& state) {
  const Game game = Game::built_in(small_case_game);
  for ([[maybe_unused]] auto iteration : state) {
    const test::Scratch scratch;
    solve(Folder(game, scratch.path()), {.up_to = small_case_pieces}, {.threads = 1});
  }
}

}  // namespace

void add_game_cases() {
  add_case("index/entry_of_position", time_entry_of);
  add_case("index/position_of_entry", time_position_of);
  add_case("index/list_rows", time_list_rows);
  add_case("moves/visit", time_visit_moves);
  add_case("moves/list", time_list_moves);
  add_case("moves/row", time_row_moves);
  add_case("solver/reference", time_reference_solver)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
  add_case("solver/fast", time_fast_solver)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
}

}  // namespace morris::bench
