#include "db/generate/guides.hpp"

#include <fmt/format.h>

#include "db/generate/file_sets.hpp"
#include "db/generate/solve.hpp"
#include "db/generate/table_writer.hpp"
#include "platform/parallel.hpp"

namespace morris {
namespace {

constexpr double solving_share = 0.9;

/// The loser moves first, so an odd ply is its move too.
constexpr int loser_moves(int plies) { return (plies + 1) / 2; }

/// Unmarks the losses within the horizon, and turns the plies of the others into the loser's moves.
void keep_slow(Rows& rows, int plies_bytes, int horizon, int distance_bytes) {
  std::size_t read = 0;
  std::size_t written = 0;
  for (std::uint64_t& word : rows.bits) {
    for (std::uint64_t rest = word; rest != 0; rest &= rest - 1) {
      const int distance = loser_moves(depth_at(rows.depths.data(), read++, plies_bytes));
      if (distance <= horizon) {
        word ^= rest & -rest;
        continue;
      }
      for (int byte = 0; byte < distance_bytes; ++byte)
        rows.depths[written++] = static_cast<std::uint8_t>(distance >> 8 * byte);
    }
  }
}

void write_guide(const Folder& target, const TableFile& losses, const TableFile& plies) {
  const Subspace& subspace = losses.header().table.subspace;
  const int horizon = guide_horizon(target.definition().rules, subspace);
  const int longest = loser_moves(static_cast<int>(plies.sections().histogram.size()) - 1);
  const int distance_bytes = longest > UINT8_MAX ? 2 : 1;
  // A guide is sparse, and there for its size.
  const Blocking blocking = packed_blocking(losses.header().blocking.shape, /*with_depths=*/false);
  TableWriter writer(target, guide_of(subspace), distance_bytes,
                     {.blocking = blocking, .effort = Effort::small});
  parallel_for(blocking.batches(), [&](std::uint32_t batch) {
    Rows rows;
    read_rows(losses, &plies, batch * blocking.batch_rows, blocking.rows_in(batch), rows);
    keep_slow(rows, plies.header().depth_bytes, horizon, distance_bytes);
    writer.write(batch, rows.bits, rows.depths);
  });
  writer.commit();
}

}  // namespace

void make_guides(const Folder& target, const Inventory& source, const std::vector<Subspace>& subspaces,
                 const Job& job) {
  const std::filesystem::path scratch = target.path() / ".distances";
  const Folder limited(target.game().with_move_limit(max_move_limit), scratch);
  if (!subspaces.empty()) {
    SolveOptions options = options_covering(limited.game(), subspaces);
    options.packed = true;
    solve(limited, options, part_of(job, 0, solving_share));
  }

  const Job writing = part_of(job, solving_share, 1);
  const JobScope scope(writing);
  for (double done = 0; const Subspace& subspace : subspaces) {
    report_progress(done++ / static_cast<double>(subspaces.size()), "guiding " + to_text(subspace));
    const FileId lost{{subspace, Marks::losses}, Content::values};
    const auto losses = limited.open(lost);
    if (losses->header().values_hash != source.sound.at(lost).values_hash) {
      throw InputError(
          fmt::format("some wins in {} take more than {} plies to a capture, which no guide covers: "
                      "keep the depths of the moving phase instead",
                      to_text(subspace), max_move_limit));
    }
    write_guide(target, *losses, *limited.open({lost.table, Content::depths}));
  }
  if (std::error_code error; std::filesystem::remove_all(scratch, error) == static_cast<std::uintmax_t>(-1))
    throw SystemError(fmt::format("cannot remove {}: {}", scratch.string(), error.message()));
}

}  // namespace morris
