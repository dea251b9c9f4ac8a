#include "db/generate/solve.hpp"

#include "db/generate/folder_lock.hpp"
#include "db/table/expected.hpp"
#include "solver/parallel.hpp"
#include "solver/retrograde/solver.hpp"

namespace morris {

void run_schedule(const Folder& folder, const Inventory& inventory, const Schedule& schedule,
                  const SolveOptions& options) {
  const Index& index = folder.index();
  const auto published = [&](const FileId& file) { return expected_hash(folder, file); };
  FolderStore store(folder, inventory, schedule, options.expected ? options.expected : published);
  const std::span steps(schedule.steps);
  Solver solver(folder.definition(), index, *options.kernels, store,
                memory_needed(folder.definition(), index, steps, thread_count()).tables);

  const double total = estimate_seconds(index, schedule, *options.kernels, 1);
  double done = 0;
  for (std::size_t number = 0;; ++number) {
    for (const FileId& file : schedule.drops[number]) store.leave_out(file);
    if (number == steps.size()) break;
    const Step& step = steps[number];
    const double cost = estimate_seconds(index, step, *options.kernels);
    const auto report = [&](double share) { options.on_progress(step, (done + share * cost) / total); };
    report(0);
    try {
      solver.run(step, steps.subspan(number + 1), report);
    } catch (const WrongTable& wrong) {
      options.on_retry(wrong);
      solver.forget();
      solver.run(step, steps.subspan(number + 1), report);
    }
    done += cost;
  }
  store.wait();
}

void solve(const Folder& folder, const std::vector<FileId>& wanted, bool packed,
           const SolveOptions& options) {
  const FolderLock lock(folder.path());
  const Inventory inventory = take_inventory(folder, [](const FileId&) { return true; });
  run_schedule(folder, inventory, make_schedule(folder.definition(), inventory, wanted, packed), options);
}

}  // namespace morris
