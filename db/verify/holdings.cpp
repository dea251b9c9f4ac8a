#include "db/verify/holdings.hpp"

#include "solver/game/subspaces.hpp"

namespace morris {
namespace {

constexpr Marks other_marks(const TableId& table) { return table.wins() ? Marks::losses : Marks::wins; }

std::vector<Gap> find_gaps(const Definition& game, const std::vector<FileId>& files) {
  std::map<FileId, FileId> lost;
  for (const FileId& file : files) {
    const auto need = [&](const FileId& needed) {
      if (!std::ranges::binary_search(files, needed)) lost.emplace(needed, file);
    };
    need({file.table, Content::values});
    need({{file.table.subspace, other_marks(file.table)}, file.content});
    for (const Subspace& child : child_subspaces(game, file.table.subspace)) {
      for (const Marks marks : {Marks::wins, Marks::losses}) need({{child, marks}, file.content});
    }
  }
  std::vector<Gap> gaps;
  gaps.reserve(lost.size());
  for (const auto& [missing, needed_by] : lost) gaps.push_back({missing, needed_by});
  return gaps;
}

}  // namespace

std::vector<TableId> tables_beneath(const Definition& game, const TableId& table) {
  std::vector<TableId> children;
  for (const Subspace& child : child_subspaces(game, table.subspace)) {
    children.push_back({child, other_marks(table)});
  }
  return children;
}

Holdings::Holdings(const Folder& folder, std::optional<int> up_to) {
  std::vector<FileId> files = folder.list();
  if (up_to) {
    const std::vector<Subspace> scope = endgame_subspaces(folder.definition(), *up_to);
    std::erase_if(files,
                  [&](const FileId& id) { return !std::ranges::binary_search(scope, id.table.subspace); });
  }
  gaps = find_gaps(folder.definition(), files);

  // A table's values come before its depths.
  for (const FileId& id : files) {
    try {
      std::unique_ptr<TableFile> file = folder.open(id);
      if (id.content == Content::values) {
        tables[id.table].values = std::move(file);
      } else if (const auto table = tables.find(id.table); table != tables.end()) {
        check_pair(*table->second.values, *file);
        table->second.depths = std::move(file);
      }
    } catch (const DamagedTable& error) {
      damaged.push_back(error);
    }
  }
}

}  // namespace morris
