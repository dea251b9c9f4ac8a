// Finds puzzles in games between players who are perfect but for a slip now and then.
#include <algorithm>
#include <set>

#include "morris/analysis.hpp"
#include "morris/board.hpp"
#include "morris/play.hpp"
#include "morris/puzzles.hpp"
#include "morris/stats.hpp"

namespace morris {
namespace {

/// Where any win will do, one move in so many gives one away.
constexpr std::uint64_t moves_per_slip = 8;
constexpr int game_plies = 120;
/// To choose one from.
constexpr std::size_t puzzles_per_game = 6;
constexpr std::size_t games_per_wave = 32;

bool fits(const std::optional<int>& plies, const PuzzleOptions& options) {
  if (!plies) return !options.min_plies && !options.max_plies;
  return *plies >= options.min_plies.value_or(*plies) && *plies <= options.max_plies.value_or(*plies);
}

/// Its line is the solution alone.
std::optional<Puzzle> puzzle_in(const Game& game, const Position& position, const Answer& answer,
                                const PuzzleOptions& options) {
  const Outcome kept = options.kind == PuzzleKind::win ? Outcome::win : Outcome::draw;
  if (answer.moves.size() < 2 || answer.value.outcome != kept || answer.moves[1].value.outcome == kept)
    return std::nullopt;
  const Move solution = answer.moves[0].move;
  if (solution.take != no_point || game.ending(game.play(position, solution))) return std::nullopt;
  const std::optional<int> plies = answer.moves[kept == Outcome::win ? 0 : 1].value.plies;
  if (!fits(plies, options)) return std::nullopt;
  return Puzzle{position, options.kind, plies, {solution}};
}

/// Plays well, but now and then sets up what is looked for: a win of the right length, or a draw with few
/// pieces, whose threats are short.
Move next_move(const Answer& answer, const PuzzleOptions& options, Random& random) {
  const Value& best = answer.moves[0].value;
  const auto sets_up = [&](const Move& move, const Value& value) {
    if (options.kind == PuzzleKind::save) return value.outcome == Outcome::draw && move.take != no_point;
    return value.outcome == Outcome::loss &&
           fits(value.plies ? std::optional(*value.plies - 1) : std::nullopt, options);
  };
  std::vector<Move> perfect;
  std::vector<Move> helpful;
  for (const auto& [move, value] : answer.moves) {
    if (value == best) perfect.push_back(move);
    if (sets_up(move, value)) helpful.push_back(move);
  }
  const bool is_rare = options.kind == PuzzleKind::save || options.min_plies || options.max_plies;
  const bool helps = !helpful.empty() && random() % (is_rare ? 2 : moves_per_slip) == 0;
  std::vector<Move>& moves = helps ? helpful : perfect;
  // So that a game does not depend on whether ranks are stored.
  std::ranges::sort(moves);
  return moves[random() % moves.size()];
}

/// In a random order.
std::vector<Puzzle> puzzles_of_game(const Database& database, const PuzzleOptions& options,
                                    std::uint64_t number) {
  const Game& game = database.game();
  std::seed_seq seeds{options.seed, options.seed >> 32, number};
  Random random(seeds);
  std::vector<Puzzle> puzzles;
  // Sanmill, which is to open them, has White start.
  Position position = game.start(Color::white);
  for (int ply = 0; ply < game_plies && puzzles.size() < puzzles_per_game && !game.ending(position); ++ply) {
    const Answer answer = database.query(position);
    if (auto puzzle = puzzle_in(game, position, answer, options)) puzzles.push_back(std::move(*puzzle));
    position = game.play(position, next_move(answer, options, random));
  }
  for (std::size_t i = 1; i < puzzles.size(); ++i) std::swap(puzzles[i], puzzles[random() % (i + 1)]);
  return puzzles;
}

void check_plies(const Database& database, const PuzzleOptions& options) {
  if (!options.min_plies && !options.max_plies) return;
  if (options.max_plies && options.min_plies > options.max_plies)
    throw InputError("the least number of plies is above the greatest");
  if (rules_of(database.game()).move_limit != 0)
    throw InputError("under a move limit, a puzzle has no plies to choose it by");
  if (contents_of(database).with_depths == 0) {
    const Subspace start = database.game().start().subspace();
    throw MissingTable(start, "choosing puzzles by their length needs the depths, and none are stored");
  }
}

}  // namespace

std::vector<Puzzle> find_puzzles(const Database& database, const PuzzleOptions& options, const Job& job) {
  check_plies(database, options);
  std::vector<Puzzle> found;
  std::set<std::uint64_t> keys;
  const auto is_new = [&](const Puzzle& puzzle) {
    return keys.insert(canonical_key(database.game(), puzzle.position)).second;
  };
  int fruitless = 0;
  const auto is_done = [&] { return found.size() == options.count || fruitless == games_without_puzzle; };
  for (std::uint64_t games = 0; !is_done(); games += games_per_wave) {
    std::vector<std::vector<Puzzle>> wave(games_per_wave);
    run_in_parallel(job, wave.size(),
                    [&](std::size_t i) { wave[i] = puzzles_of_game(database, options, games + i); });
    for (std::size_t i = 0; i < wave.size() && !is_done(); ++i) {
      const auto puzzle = std::ranges::find_if(wave[i], is_new);
      fruitless = puzzle == wave[i].end() ? fruitless + 1 : 0;
      if (puzzle != wave[i].end()) found.push_back(std::move(*puzzle));
    }
    if (job.progress)
      job.progress(static_cast<double>(found.size()) / static_cast<double>(options.count), "playing games");
  }

  run_in_parallel(job, found.size(), [&](std::size_t i) {
    Puzzle& puzzle = found[i];
    if (puzzle.kind == PuzzleKind::save) return;
    const Position next = database.game().play(puzzle.position, puzzle.line.front());
    const PerfectLine rest = perfect_line(database, next);
    if (puzzle.plies && rest.stop == PerfectLine::Stop::game_over)
      std::ranges::copy(rest.moves, std::back_inserter(puzzle.line));
  });
  std::ranges::stable_sort(found, {},
                           [](const Puzzle& puzzle) { return std::pair(!puzzle.plies, puzzle.plies); });
  return found;
}

}  // namespace morris
