#include "db/survey/summary.hpp"

namespace morris {
namespace {

/// The ways to put `first` pieces of one side and `second` of the other on `points` so that the symmetry
/// keeps both sets: each of its cycles is empty, or all one side's.
std::uint64_t kept_by(const Permutation& symmetry, Bitboard points, int first, int second) {
  std::array<std::array<std::uint64_t, max_pieces + 1>, max_pieces + 1> ways{{{1}}};
  while (points != 0) {
    int length = 0;
    for (Point point = lowest(points); contains(points, bit(point)); point = symmetry[point], ++length) {
      points &= ~bit(point);
    }
    for (int a = first; a >= 0; --a) {
      for (int b = second; b >= 0; --b) {
        ways[a][b] += (a >= length ? ways[a - length][b] : 0) + (b >= length ? ways[a][b - length] : 0);
      }
    }
  }
  return ways[first][second];
}

/// Burnside's lemma, over the symmetries whose bits are in `group`.
std::uint64_t count_classes(const Board& board, unsigned group, Bitboard points, int first, int second) {
  std::uint64_t kept = 0;
  for (const Point symmetry : Points(group))
    kept += kept_by(board.symmetries()[symmetry], points, first, second);
  return kept / count(group);
}

Results read_results(const Folder& folder, const TableId& table) {
  const auto values = folder.open({table, Content::values});
  Results results{table, values->header().count};
  if (const auto depths = folder.find({table, Content::depths})) {
    check_pair(*values, *depths);
    Sections sections = depths->sections();
    results.has_depths = true;
    results.histogram = std::move(sections.histogram);
    results.longest_entry = sections.longest;
  }
  return results;
}

}  // namespace

std::uint64_t count_positions(const Folder& folder, const Subspace& subspace) {
  const Board& board = folder.definition().board;
  const Index& index = folder.index();
  std::uint64_t positions =
      count_classes(board, first_points(index.symmetry_count()), board.all(), subspace.mover, subspace.other);
  if (!folder.definition().rules.row_wins) return positions;
  for (const Bitboard mover : index.rows(subspace.mover)) {
    if (board.in_mills(mover) == 0) continue;
    const unsigned group = index.stabiliser(mover);
    positions -= group == 1 ? index.column_count(subspace.mover, subspace.other)
                            : count_classes(board, group, board.all() & ~mover, 0, subspace.other);
  }
  return positions;
}

std::optional<int> Results::longest_plies() const {
  if (histogram.empty()) return std::nullopt;
  return table.plies(static_cast<int>(histogram.size()) - 1);
}

Position Results::longest_example(const Folder& folder) const {
  const Bitboard winner = folder.index().rows(table.winner_pieces())[longest_entry.row];
  const Bitboard loser = folder.index().loser_at(winner, table.loser_pieces(), longest_entry.column);
  return folder.game().position(table.sides(winner, loser));
}

Summary summarise(const Folder& folder, const Subspace& subspace) {
  Summary summary{subspace, count_positions(folder, subspace), read_results(folder, {subspace, Marks::wins}),
                  read_results(folder, {subspace, Marks::losses})};
  if (summary.wins.count > summary.positions ||
      summary.losses.count > summary.positions - summary.wins.count) {
    throw DamagedTable(folder.path_of({summary.wins.table}), "its subspace has more results than positions");
  }
  return summary;
}

std::vector<Subspace> solved_among(const Folder& folder, std::vector<Subspace> subspaces) {
  const std::vector<FileId> files = folder.list();
  std::erase_if(subspaces, [&](const Subspace& subspace) {
    return !std::ranges::binary_search(files, FileId{{subspace, Marks::wins}}) ||
           !std::ranges::binary_search(files, FileId{{subspace, Marks::losses}});
  });
  return subspaces;
}

}  // namespace morris
