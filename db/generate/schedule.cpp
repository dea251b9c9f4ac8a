#include "db/generate/schedule.hpp"

#include "db/generate/file_sets.hpp"

namespace morris {

Schedule make_schedule(const Definition& game, const Inventory& inventory, const std::vector<FileId>& wanted,
                       bool packed) {
  std::set<FileId> lacking;
  for (const FileId& file : wanted) {
    if (packed ? inventory.find(file) == nullptr : !inventory.has_blocks(file)) lacking.insert(file);
  }
  Schedule schedule;
  schedule.steps = plan_steps(game, {lacking.begin(), lacking.end()},
                              [&](const FileId& file) { return inventory.has_blocks(file); });
  schedule.drops.resize(schedule.steps.size() + 1);

  std::map<FileId, std::size_t> needed_until;
  for (std::size_t number = 0; const Step& step : schedule.steps) {
    ++number;
    for (const FileId& file : step.files_read()) needed_until[file] = number;
  }

  const auto plan_file = [&](const FileId& file) {
    for (const Content content : all_contents) {
      const auto newer = inventory.newer.find({file.table, content});
      if (newer != inventory.newer.end()) throw NewerTable(newer->second);
    }
    const bool was_left_out = inventory.find(file) != nullptr && !lacking.contains(file);
    if (inventory.has_blocks(file) || (was_left_out && !needed_until.contains(file))) return;
    if (!was_left_out && !(packed && packing_leaves_out(game.rules, file.table))) {
      schedule.writes[file] = Storage::stored;
    } else if (!needed_until.contains(file)) {
      schedule.writes[file] = Storage::left_out;
    } else {
      schedule.writes[file] = Storage::temporary;
      schedule.drops[needed_until[file]].push_back(file);
    }
  };
  for (const Step& step : schedule.steps) {
    for (const TableId& table : step.outputs()) for_each_file(table, step.content(), plan_file);
  }

  if (!packed) return schedule;
  // An interrupted solve of the same files may have left temporary ones. They are left out last, when the
  // tables that they are derived from are sound.
  for (const FileId& file : std::set(wanted.begin(), wanted.end())) {
    const TableHeader* header = inventory.find(file);
    if (header != nullptr && header->storage == Storage::temporary) schedule.drops.back().push_back(file);
  }
  return schedule;
}

}  // namespace morris
