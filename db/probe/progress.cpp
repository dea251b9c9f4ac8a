#include "db/probe/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "db/probe/guide.hpp"
#include "morris/play.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

constexpr Extras for_progress{.progress = true};

Unsolved no_progress_to(const Archive& archive, const Subspace& lost, const Subspace& asked) {
  const Unsolved missing = archive.missing({{lost, TableKind::losses}, Content::metric});
  return {lost,
          fmt::format("{}, and without depths or a guide a winner may go round in circles", missing.what()),
          {asked},
          for_progress};
}

}  // namespace

std::vector<Subspace> without_progress(const Rules& rules, const std::vector<FileId>& files,
                                       std::vector<Subspace> subspaces) {
  const auto has = [&](const TableId& table, Content content) {
    return std::ranges::binary_search(files, FileId{table, content});
  };
  std::erase_if(subspaces, [&](const Subspace& subspace) {
    return !has_table(rules, guide_of(subspace)) || has({subspace, TableKind::losses}, Content::metric) ||
           (has(guide_of(subspace), Content::values) && has(guide_of(subspace), Content::metric));
  });
  return subspaces;
}

Unsolved no_progress(const Archive& archive, const Subspace& won) {
  return no_progress_to(archive, {won.other, won.mover, won.other_hand, won.mover_hand}, won);
}

bool has_guides(Prober& prober) {
  const Rules& rules = prober.archive().definition().rules;
  return std::ranges::any_of(prober.archive().game().subspaces(), [&](const Subspace& subspace) {
    return has_table(rules, guide_of(subspace)) &&
           prober.tables().find_with_metric(guide_of(subspace)) != nullptr;
  });
}

std::vector<Move> advancing_moves(Prober& prober, const Position& position, const Answer& answer) {
  const ScoredMove& best = answer.moves.at(0);
  std::vector<Move> moves;
  for (const ScoredMove& scored : answer.moves) {
    if (scored.value == best.value) moves.push_back(scored.move);
  }
  if (count_of(best.value) || !is_cyclic(prober.archive().definition().rules, position.subspace()))
    return moves;
  if (resets_clock(best.move)) {
    std::erase_if(moves, [](Move move) { return !resets_clock(move); });
    return moves;
  }
  return prober.tables().retrying([&] {
    const Sides nearest = after(position.sides(), best.move);
    std::optional<Guide> guide = Guide::find(prober, subspace_of(nearest));
    if (!guide || !answer.progress) throw no_progress(prober.archive(), position.subspace());
    const int least = guide->distance(nearest);
    std::erase_if(moves, [&](Move move) { return !guide->is_within(after(position.sides(), move), least); });
    return moves;
  });
}

// The names of the files are enough, so the check costs one listing of the archive.
void check_perfect_play(const Database& database, const Position& position) {
  const Archive& archive = archive_of(database);
  const std::optional<Subspace> root = subspace_needed(archive.game(), position);
  if (!root || archive.game().ending(position)) return;
  const Rules& rules = archive.definition().rules;
  const std::vector<FileId> files = archive.list();
  const auto check_values = [&](const Subspace& subspace) {
    for (const TableKind kind : wins_and_losses) {
      const TableId table{subspace, kind};
      for_each_file(table, content_for(rules, table, Content::values), [&](const FileId& file) {
        if (!std::ranges::binary_search(files, file)) throw archive.missing(file, {*root}, for_progress);
      });
    }
  };
  const std::vector<Subspace> reachable = reachable_subspaces(archive.definition(), {*root});
  check_values(*root);
  std::ranges::for_each(reachable, check_values);
  if (const std::vector<Subspace> lacking = without_progress(rules, files, reachable); !lacking.empty())
    throw no_progress_to(archive, lacking.back(), *root);
}

}  // namespace morris
