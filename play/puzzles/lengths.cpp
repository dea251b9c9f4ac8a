#include "play/puzzles/lengths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "morris/stats.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

/// On a board of up to so many points, all depths take seconds to solve. On a larger one, those of the
/// placing phase are most of the time and the disk, and few people have them.
constexpr int small_board_points = 16;

/// The fewest plies of a puzzle: the solution does not end the game, and a wrong move in a save may let the
/// other side win at once.
int shortest_puzzle(PuzzleKind kind) { return kind == PuzzleKind::win ? 3 : 2; }

std::set<int> stored_lengths(const Database& database, PuzzleKind kind) {
  std::set<int> lengths;
  for (const Subspace& subspace : database.game().subspaces()) {
    if (!is_measured(database.game(), subspace)) continue;
    const Summary summary = summarize(database, subspace);
    if (!summary.wins.has_depths || !summary.losses.has_depths)
      throw MissingTable(subspace, "choosing puzzles by their length needs depths that are not stored");
    for (const Results::Length& length : summary.wins.histogram)
      lengths.insert(kind == PuzzleKind::win ? length.plies : length.plies + 1);
  }
  return lengths;
}

}  // namespace

Depths depths_for_puzzles(const Game& game, const PuzzleOptions& options) {
  const bool by_length = options.min_plies || options.max_plies;
  return by_length && game.point_count() <= small_board_points ? Depths::all : Depths::moving;
}

bool is_measured(const Game& game, const Subspace& subspace) {
  return game.point_count() <= small_board_points || is_cyclic(game.definition().rules, subspace);
}

std::vector<int> possible_lengths(const Database& database, const PuzzleOptions& options) {
  if (!options.min_plies && !options.max_plies) return {};
  if (options.max_plies && options.min_plies > options.max_plies)
    throw InputError("the least number of plies is above the greatest");
  if (database.game().definition().rules.move_limit != 0)
    throw InputError("under a move limit, a puzzle has no plies to choose it by");
  const int shortest = shortest_puzzle(options.kind);
  const int least = std::max(shortest, options.min_plies.value_or(0));
  const int most = options.max_plies.value_or(INT32_MAX);
  const std::string_view what = options.kind == PuzzleKind::win ? "win" : "loss to avoid";
  if (most < shortest)
    throw InputError(fmt::format("no such puzzle exists: its {} takes at least {} plies", what, shortest));

  const std::set<int> stored = stored_lengths(database, options.kind);
  std::vector<int> lengths(stored.lower_bound(least), stored.upper_bound(most));
  if (!lengths.empty()) return lengths;
  if (const int longest = stored.empty() ? 0 : *stored.rbegin(); longest < least) {
    const bool moving = depths_for_puzzles(database.game(), options) == Depths::moving;
    throw InputError(fmt::format("no such puzzle exists: the longest {} in {}{} takes {} plies", what,
                                 moving ? "the moving phase of " : "", database.game().title(), longest));
  }
  throw InputError(
      fmt::format("no such puzzle exists: no {} takes from {} to {} plies, and the next takes {}", what,
                  least, most, *stored.upper_bound(most)));
}

}  // namespace morris
