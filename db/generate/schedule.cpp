#include "db/generate/schedule.hpp"

#include <cmath>

#include "db/generate/selection.hpp"

namespace morris {
namespace {

template <class Visit>
void for_each_file(const TableId& table, Content content, Visit&& visit) {
  visit(FileId{table, Content::values});
  if (content == Content::depths) visit(FileId{table, Content::depths});
}

constexpr std::uint64_t least_file_bytes = 4096;

std::uint64_t estimate_bytes(const Index& index, const FileId& file) {
  double per_entry = file.table.wins() ? 0.046 : 0.039;
  if (file.content == Content::depths) per_entry = file.table.wins() ? 0.205 : 0.103;
  return static_cast<std::uint64_t>(per_entry * static_cast<double>(shape_of(index, file.table).entries()));
}

}  // namespace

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
    for (const TableId& input : step.inputs)
      for_each_file(input, step.content, [&](const FileId& file) { needed_until[file] = number; });
  }

  const auto plan_file = [&](const FileId& file) {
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
    for (const TableId& table : step.outputs()) for_each_file(table, step.content, plan_file);
  }

  // What an interrupted solve of the same files had yet to drop.
  for (const FileId& file : packed ? std::set(wanted.begin(), wanted.end()) : std::set<FileId>()) {
    const TableHeader* header = inventory.find(file);
    if (header != nullptr && header->storage == Storage::temporary)
      schedule.drops[needed_until[file]].push_back(file);
  }
  return schedule;
}

double estimate_seconds(const Index& index, const Step& step, const Kernels& kernels) {
  double entries = 0;
  for (const Point size : Points(step.solved))
    entries += static_cast<double>(shape_of(index, step.layer.table(size)).entries());
  const double truth_table_bits = 64.0 * index.row_count(step.layer.pieces) *
                                  static_cast<double>(truth_table_words(index.points() - step.layer.pieces));
  const bool depths = step.content == Content::depths;
  double nanoseconds = depths ? 5.8 * entries : 0.7 * entries + 0.2 * truth_table_bits;
  if (step.sweeps) {
    // The more pieces the winner has, the more of the layer it wins, and the longer that takes.
    const double strength = std::pow(std::min(step.layer.pieces, 9), 3);
    nanoseconds = depths ? 0.036 * strength * entries + truth_table_bits
                         : 0.011 * strength * entries + 0.4 * truth_table_bits;
  }
  const double vector_factor = kernels.bits.shape.variables == max_vector_variables ? 1 : 1.4;
  return 0.001 + 1e-9 * nanoseconds * (&kernels == &portable_kernels() ? 6 : vector_factor);
}

double estimate_seconds(const Index& index, const Schedule& schedule, const Kernels& kernels, int threads) {
  double seconds = 0;
  for (const Step& step : schedule.steps) seconds += estimate_seconds(index, step, kernels);
  return seconds / threads;
}

DiskEstimate estimate_disk(const Index& index, const Schedule& schedule) {
  DiskEstimate disk;
  const auto drop = [&](std::size_t number) {
    for (const FileId& file : schedule.drops[number])
      disk.final -= schedule.writes.contains(file) ? estimate_bytes(index, file) : 0;
  };
  const auto write = [&](const FileId& file) {
    const auto storage = schedule.writes.find(file);
    if (storage == schedule.writes.end()) return;
    disk.final += least_file_bytes + (storage->second == Storage::left_out ? 0 : estimate_bytes(index, file));
  };
  for (std::size_t number = 0; const Step& step : schedule.steps) {
    for (const TableId& table : step.outputs()) for_each_file(table, step.content, write);
    disk.peak = std::max(disk.peak, disk.final);
    drop(++number);
  }
  return disk;
}

}  // namespace morris
