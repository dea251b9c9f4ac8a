#include "db/generate/selection.hpp"

#include "solver/game/subspaces.hpp"

namespace morris {

std::vector<FileId> files_of(const Definition& game, const std::vector<Subspace>& subspaces, Depths depths) {
  std::vector<FileId> files;
  for (const Subspace& subspace : subspaces) {
    const bool deep = depths == Depths::all || (depths == Depths::moving && is_cyclic(game.rules, subspace));
    for (const Marks marks : {Marks::wins, Marks::losses}) {
      files.push_back({{subspace, marks}, Content::values});
      if (deep) files.push_back({{subspace, marks}, Content::depths});
    }
  }
  return files;
}

// A win is a move to a loss, so the losses answer everything. Those of the last two placements are the
// largest, and lie two plies before the losses of the moving phase.
bool packing_leaves_out(const Rules& rules, const TableId& table) {
  return table.wins() ||
         (!rules.move_with_hand && table.subspace.mover_hand == 1 && table.subspace.other_hand <= 1);
}

}  // namespace morris
