#include "db/generate/guides.hpp"

#include <fmt/format.h>

#include "db/generate/estimate.hpp"
#include "db/generate/file_sets.hpp"
#include "db/generate/solve.hpp"
#include "db/generate/table_writer.hpp"
#include "db/probe/progress.hpp"
#include "platform/parallel.hpp"

namespace morris {
namespace {

constexpr double solving_share = 0.9;
/// The least time that writing a guide takes.
constexpr double seconds_per_guide = 0.001;
/// The name of a file which says that the tables beside it were solved only to make guides.
constexpr const char* work_mark = ".for-guides";

/// The loser's moves among so many plies. The loser moves first, so an odd ply is its move too.
constexpr int loser_moves(int plies) { return (plies + 1) / 2; }

/// Unmarks the losses within the horizon, and turns the plies of the others into the loser's moves.
void keep_beyond_horizon(Rows& rows, int plies_bytes, int horizon, int distance_bytes) {
  std::size_t read = 0;
  std::size_t written = 0;
  for (std::uint64_t& word : rows.bits) {
    for (std::uint64_t rest = word; rest != 0; rest &= rest - 1) {
      const int distance = loser_moves(metric_at(rows.metric.data(), read++, plies_bytes));
      if (distance <= horizon) {
        word ^= rest & -rest;
        continue;
      }
      for (int byte = 0; byte < distance_bytes; ++byte)
        rows.metric[written++] = static_cast<std::uint8_t>(distance >> 8 * byte);
    }
  }
}

void write_guide(const Folder& target, const TableFile& losses, const TableFile& plies) {
  const Subspace& subspace = losses.header().table.subspace;
  const int horizon = guide_horizon(target.definition().rules, subspace);
  const int longest = loser_moves(static_cast<int>(plies.sections().histogram.size()) - 1);
  const int distance_bytes = longest > UINT8_MAX ? 2 : 1;
  const Blocking blocking =
      packed_blocking(TableKind::guide, losses.header().blocking.shape, /*with_metric=*/true);
  TableWriter writer(target, guide_of(subspace), distance_bytes,
                     {.blocking = blocking, .effort = Effort::small});
  parallel_for(blocking.batches(), [&](std::uint32_t batch) {
    Rows rows;
    read_rows(losses, &plies, batch * blocking.batch_rows, blocking.rows_in(batch), rows);
    keep_beyond_horizon(rows, plies.header().metric_bytes, horizon, distance_bytes);
    writer.write(batch, rows.bits, rows.metric);
  });
  writer.commit();
}

Folder work_folder(const Folder& target) {
  return {target.game().with_move_limit(max_move_limit), target.path() / ".distances"};
}

SolveOptions work_options(const Folder& work, const std::vector<Subspace>& subspaces,
                          std::optional<std::uint64_t> memory) {
  SolveOptions options = options_covering(work.game(), subspaces);
  options.packed = true;
  options.memory = memory;
  return options;
}

/// Makes and marks the folder in which distances are solved. Tables that someone else has put there are used,
/// but their folder is never marked for removal.
void begin_work(const Folder& work) {
  if (!work.objection().empty()) throw InputError(work.objection());
  if (!work.list().empty()) return;
  create_folder(work.path());
  File::create(work.path() / work_mark);
}

/// Removes the tables that were solved for the guides, and their folders unless those hold anything else.
void clear_work(const Folder& work) {
  if (!is_there(work.path() / work_mark)) return;
  const auto remove = [](const std::filesystem::path& file) {
    if (!remove_path(file)) throw_system_error("remove", file);
  };
  for (const FileId& file : work.list()) remove(work.path_of(file));
  remove(work.path() / ".lock");
  remove(work.path() / work_mark);
  for (const std::filesystem::path& folder : {work.path(), work.path().parent_path()}) {
    if (!is_link(folder)) remove_path(folder);
  }
}

}  // namespace

std::vector<Subspace> guides_to_make(const Definition& game, const Inventory& inventory,
                                     const std::vector<Subspace>& roots) {
  if (!inventory.is_for_play()) return {};
  const std::vector<Subspace> lacking =
      without_progress(game.rules, inventory.files, reachable_subspaces(game, roots));
  std::set<Subspace> faulty(lacking.begin(), lacking.end());
  for (const FileId& file : inventory.files) {
    if (file.table.kind == TableKind::guide && !inventory.stores_whole(file.table))
      faulty.insert(file.table.subspace);
  }
  for (const auto& [file, error] : inventory.newer) {
    if (file.table.kind == TableKind::guide) faulty.erase(file.table.subspace);
  }
  return {faulty.begin(), faulty.end()};
}

SolveCost cost_of_guides(const Folder& target, const std::vector<Subspace>& subspaces,
                         std::optional<std::uint64_t> memory) {
  const Folder work = work_folder(target);
  Inventory inventory = take_inventory(work);
  const Schedule schedule = plan_solve(work, inventory, work_options(work, subspaces, memory));
  SolveCost cost = estimate_cost(work, schedule, choose_kernels(), memory);
  cost.files = all_contents.size() * subspaces.size();
  cost.disk_final = 0;
  cost.seconds = cost.seconds / solving_share + seconds_per_guide * static_cast<double>(subspaces.size());
  return cost;
}

void make_guides(const Folder& target, const std::vector<Subspace>& subspaces,
                 std::optional<std::uint64_t> memory, const Job& job) {
  const Folder work = work_folder(target);
  if (!subspaces.empty()) {
    begin_work(work);
    solve(work, work_options(work, subspaces, memory), part_of(job, 0, solving_share));
  }

  const Job writing = part_of(job, solving_share, 1);
  const JobScope scope(writing);
  for (double done = 0; const Subspace& subspace : subspaces) {
    report_progress(done++ / static_cast<double>(subspaces.size()), "guiding " + to_text(subspace));
    const FileId lost{{subspace, TableKind::losses}, Content::values};
    const auto losses = work.open(lost);
    if (losses->header().values_hash != target.open(lost)->header().values_hash) {
      throw InputError(
          fmt::format("some wins in {} take more than {} plies to a capture, which no guide covers: "
                      "keep the depths of the moving phase instead",
                      to_text(subspace), max_move_limit));
    }
    write_guide(target, *losses, *work.open({lost.table, Content::metric}));
  }
  clear_work(work);
}

}  // namespace morris
