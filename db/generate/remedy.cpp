// A remedy is planned by the code that will carry it out, on the folder as it is now.
#include "db/generate/remedy.hpp"

#include "db/generate/estimate.hpp"
#include "db/generate/file_sets.hpp"
#include "db/generate/solve.hpp"
#include "db/probe/prober.hpp"
#include "morris/text.hpp"
#include "platform/parallel.hpp"

namespace morris {
namespace {

/// Depths that add less than this to a solve are not worth leaving for a second one.
constexpr double negligible_seconds = 2;

/// Empty if there is nothing to do, or if a file from a later release is in the way.
std::optional<Remedy> priced(const Folder& folder, Inventory inventory, SolveOptions options) {
  options.packed = options.packed || inventory.is_packed();
  try {
    const Schedule schedule = plan_solve(folder, inventory, options);
    if (schedule.steps.empty()) return std::nullopt;
    const Job on_all_threads;
    const JobScope scope(on_all_threads);
    SolveCost cost = estimate_cost(folder, schedule, choose_kernels(), options.memory);
    return Remedy{std::move(options), std::move(cost)};
  } catch (const NewerTable&) {
    return std::nullopt;
  }
}

/// Whoever lacks a value is not sent to solve depths for its sake.
std::optional<Remedy> values_for(const Folder& folder, const Inventory& inventory, SolveOptions options) {
  if (folder.definition().rules.move_limit != 0) {
    options.depths = Depths::all;
    return priced(folder, inventory, options);
  }
  options.depths = Depths::none;
  std::optional<Remedy> values = priced(folder, inventory, options);
  const bool keeps_depths = std::ranges::all_of(inventory.sound, [&](const auto& file) {
    return std::ranges::binary_search(inventory.files, FileId{file.first.table, Content::depths});
  });
  if (!values || !keeps_depths) return values;
  options.depths = Depths::all;
  std::optional<Remedy> depths = priced(folder, inventory, options);
  return depths && depths->cost.seconds < values->cost.seconds + negligible_seconds ? depths : values;
}

Inventory inventory_checking(const Folder& folder, const std::vector<FileId>& files,
                             std::optional<int> up_to) {
  return take_inventory(folder, {.up_to = up_to, .check_blocks = [&](const FileId& file) {
                                   return std::ranges::count(files, file) != 0;
                                 }});
}

std::optional<Remedy> mend_damage(const Folder& folder, const FileId& faulty,
                                  const std::vector<Subspace>& needed) {
  const Inventory inventory = inventory_checking(folder, {faulty}, std::nullopt);
  if (inventory.sound.contains(faulty) && inventory.damaged.empty())
    return repair_for(folder, with_children(folder.definition(), faulty), std::nullopt);
  // A repair brings back what was lost, but not what was never solved. A solve mends the damage in its way
  // too.
  const auto never_solved = [&](const Subspace& subspace) {
    return std::ranges::none_of(inventory.files,
                                [&](const FileId& file) { return file.table.subspace == subspace; });
  };
  if (std::ranges::any_of(needed, never_solved))
    return values_for(folder, inventory, options_covering(folder.game(), needed));
  return priced(folder, inventory, {.repair = true});
}

}  // namespace

std::string describe(const SolveCost& cost) {
  return "about " + describe_duration(std::max(cost.seconds, 0.1)) + " and " + describe_bytes(cost.disk_peak);
}

std::vector<FileId> with_children(const Definition& game, const FileId& file) {
  std::vector<FileId> files = {file};
  if (file.table.draws()) files.push_back({file.table, Content::depths});
  for (const TableId& child : child_tables(game, file.table))
    files.push_back({child, content_for(game.rules, child, file.content)});
  return files;
}

std::optional<Remedy> repair_for(const Folder& folder, const std::vector<FileId>& faulty,
                                 std::optional<int> up_to) {
  const Inventory inventory = inventory_checking(folder, faulty, up_to);
  std::set<Subspace> look_sound;
  for (const FileId& file : faulty) {
    if (inventory.sound.contains(file)) look_sound.insert(file.table.subspace);
  }
  return priced(folder, inventory,
                {.up_to = up_to, .repair = true, .rebuild = {look_sound.begin(), look_sound.end()}});
}

std::optional<Remedy> remedy_for(const Database& database, SolveOptions wanted) {
  const Folder& folder = folder_of(database);
  return priced(folder, take_inventory(folder), std::move(wanted));
}

std::optional<Remedy> remedy_for(const Database& database, const Error& error,
                                 const std::vector<Position>& asked) {
  const auto* missing = dynamic_cast<const MissingTable*>(&error);
  const auto* damage = dynamic_cast<const DamagedTable*>(&error);
  const std::optional<FileId> faulty =
      damage ? parse_file_name(damage->file().filename().native()) : std::nullopt;
  if ((!missing && !faulty) || (faulty && faulty->table.guides()) ||
      dynamic_cast<const NewerTable*>(&error) || dynamic_cast<const WrongTable*>(&error))
    return std::nullopt;

  const Folder& folder = folder_of(database);
  const auto* unsolved = dynamic_cast<const Unsolved*>(&error);
  std::vector<Subspace> needed = unsolved ? unsolved->needed() : std::vector<Subspace>();
  if (missing) needed.push_back(missing->subspace());
  for (const Position& position : asked) {
    if (const auto subspace = subspace_needed(folder.game(), position)) needed.push_back(*subspace);
  }
  std::erase_if(needed,
                [&](const Subspace& subspace) { return !is_playable(folder.definition(), subspace); });
  if (faulty) return mend_damage(folder, *faulty, needed);
  if (needed.empty()) return std::nullopt;

  SolveOptions options = options_covering(folder.game(), needed);
  const Extras extras = unsolved ? unsolved->extras() : Extras{};
  options.depths = extras.depths;
  options.ranks = extras.ranks;
  const Inventory inventory = take_inventory(folder);
  return options.depths == Depths::none ? values_for(folder, inventory, options)
                                        : priced(folder, inventory, options);
}

}  // namespace morris
