#include "morris/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "db/probe/answer.hpp"
#include "db/probe/prober.hpp"
#include "db/survey/summary.hpp"
#include "morris/board.hpp"
#include "morris/notation.hpp"
#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

struct Branch {
  Position position;
  /// Its place among those of the ply before.
  std::size_t parent = 0;
  Move move;
};

std::vector<Branch> branch_out(const Game& game, const std::vector<Branch>& branches) {
  std::vector<Branch> next;
  std::set<std::pair<std::uint64_t, int>> seen;
  for (std::size_t parent = 0; parent < branches.size(); ++parent) {
    std::vector<Move> moves = game.moves(branches[parent].position);
    std::ranges::sort(moves, {}, [&](Move move) { return to_text(game, move); });
    for (const Move move : moves) {
      const Position position = game.play(branches[parent].position, move).without_history();
      if (seen.emplace(canonical_key(game, position), position.clock()).second)
        next.push_back({position, parent, move});
    }
  }
  return next;
}

/// Counts every position of the subspaces that each ply may reach, which takes no search. Play soon reaches
/// most of them.
void check_size(const Archive& archive, int plies) {
  const Definition& game = archive.definition();
  std::set<Subspace> reached = {archive.game().start().subspace()};
  std::uint64_t positions = 0;
  int clocks = 1;
  for (int ply = 1; ply <= plies && !reached.empty(); ++ply) {
    const auto may_move = [&](const Subspace& subspace) { return game.rules.may_move(subspace.mover_hand); };
    if (clocks <= game.rules.move_limit && std::ranges::any_of(reached, may_move)) ++clocks;
    std::set<Subspace> next;
    for (const Subspace& subspace : reached)
      std::ranges::copy(child_subspaces(game, subspace), std::inserter(next, next.end()));
    reached = std::move(next);
    for (const Subspace& subspace : reached) positions += count_positions(archive, subspace) * clocks;
    if (positions > max_openings) {
      throw InputError(
          fmt::format("{} plies of {} may pass through over {} million positions: ask for at most {}", plies,
                      archive.game().title(), max_openings / 1'000'000, ply - 1));
    }
  }
}

}  // namespace

void list_openings(const Database& database, int plies, const std::function<void(const Opening&)>& visit) {
  if (plies < 1) throw InputError("an opening has at least one ply");
  check_size(archive_of(database), plies);
  const Game& game = database.game();
  // So that a database with nothing in it fails before the search, and not after.
  static_cast<void>(database.probe(game.start()));
  std::vector<std::vector<Branch>> tree = {{{game.start()}}};
  while (std::ssize(tree) <= plies) tree.push_back(branch_out(game, tree.back()));

  for (const Branch& last : tree.back()) {
    const Position& before = tree[plies - 1][last.parent].position;
    Opening opening{std::vector<Move>(plies), last.position, value_of_move(database, before, last.move)};
    const Branch* branch = &last;
    for (int ply = plies - 1; ply >= 0; --ply) {
      opening.moves[ply] = branch->move;
      branch = &tree[ply][branch->parent];
    }
    visit(opening);
  }
}

std::vector<Handicap> hand_values(const Database& database) {
  const Game& game = database.game();
  std::vector<Subspace> starts = starting_hands(game.definition());
  std::vector<Handicap> handicaps;
  try {
    for (const Subspace& start : starts)
      handicaps.push_back({start.mover_hand, start.other_hand,
                           database.probe(game.position(Sides{0, 0, start.mover_hand, start.other_hand}))});
  } catch (const MissingTable& first) {
    std::ranges::copy(game.subspaces(), std::back_inserter(starts));
    throw Unsolved(first.subspace(), first.what(), starts, {});
  }
  return handicaps;
}

}  // namespace morris
