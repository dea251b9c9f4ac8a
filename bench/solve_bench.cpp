// Times a solve into an empty folder, step by step.
//
// A step's entries are those of the tables that it works out in its own layer, and its bits those of that
// layer's truth tables: the two measures from which `estimate_seconds` predicts. Files are synced in the
// background, so a step's CPU time may include some of that for the steps before it.
#include <sys/resource.h>

#include <chrono>
#include <ctime>
#include <utility>

#include "bench/arguments.hpp"
#include "bench/memory_traffic.hpp"
#include "bench/thread_estimate.hpp"
#include "db/generate/solve.hpp"
#include "morris/files.hpp"
#include "platform/parallel.hpp"
#include "solver/game/subspaces.hpp"

namespace morris::bench {
namespace {

constexpr const char* usage =
    "usage: morris_solve_bench [--game GAME] [--depths none|moving|all] [--ranks yes] [--up-to N] "
    "[--threads N] [--traffic yes] --db DIR";
constexpr int max_threads = 1024;

struct Cost {
  double wall = 0;
  double cpu = 0;
  std::uint64_t entries = 0;
  std::uint64_t bits = 0;

  void operator+=(const Cost& more) {
    wall += more.wall;
    cpu += more.cpu;
    entries += more.entries;
    bits += more.bits;
  }
};

void print_heading(std::string_view label) {
  fmt::print("{:<44} {:>9} {:>9} {:>14} {:>16}\n", label, "wall s", "CPU s", "entries", "truth-table bits");
}

void print_cost(std::string_view label, const Cost& cost) {
  fmt::print("{:<44} {:>9.3f} {:>9.3f} {:>14} {:>16}\n", label, cost.wall, cost.cpu, cost.entries, cost.bits);
}

/// Charges all the time since its making to one step after another, the planning first.
class StepTimer {
 public:
  explicit StepTimer(const Index& index) : index_(index) { print_heading("step"); }

  void notice(const Step& step) {
    end_step();
    const Layer& layer = step.layer;
    const char* method = step.sweeps                     ? "sweep"
                         : !step.followers.empty()       ? "both passes"
                         : layer.kind == TableKind::wins ? "wins pass"
                                                         : "losses pass";
    kind_ = fmt::format("{} {}",
                        step.with_depths                    ? "depths and ranks"
                        : step.metric == Metric::rank       ? "ranks"
                        : step.content() == Content::values ? "values"
                                                            : "depths",
                        method);
    label_ =
        fmt::format("{}, winner {}, hands {} {}", kind_, layer.pieces, layer.winner_hand, layer.loser_hand);
    cost_ = {.bits = 64 * truth_table_words(index_.points() - layer.pieces) * index_.row_count(layer.pieces)};
    for (const int size : step.solved) cost_.entries += shape_of(index_, layer.table(size)).entries();
    for (const Step& follower : step.followers) {
      for (const int size : follower.solved)
        cost_.entries += shape_of(index_, follower.layer.table(size)).entries();
    }
  }

  /// Prints the totals, and returns their sum.
  Cost finish() {
    end_step();
    fmt::print("\n");
    print_heading("kind of step");
    Cost total;
    for (const auto& [kind, cost] : totals_) {
      print_cost(kind, cost);
      total += cost;
    }
    print_cost("total", total);
    return total;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void end_step() {
    const Clock::time_point wall = std::exchange(wall_, Clock::now());
    const std::clock_t cpu = std::exchange(cpu_, std::clock());
    cost_.wall = std::chrono::duration<double>(wall_ - wall).count();
    cost_.cpu = static_cast<double>(cpu_ - cpu) / CLOCKS_PER_SEC;
    print_cost(label_, cost_);
    totals_[kind_] += cost_;
  }

  const Index& index_;
  std::string kind_ = "planning";
  std::string label_ = kind_;
  Cost cost_;
  std::map<std::string, Cost> totals_;
  Clock::time_point wall_ = Clock::now();
  std::clock_t cpu_ = std::clock();
};

void print_summary(const Folder& folder, const Cost& total, const SolveCost& estimate,
                   const ThreadEstimate& threads) {
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;
  for (const FileId& file : folder.list()) {
    if (file.content == Content::values && file.table.kind != TableKind::draws)
      entries += shape_of(folder.index(), file.table).entries();
    bytes += std::filesystem::file_size(folder.path_of(file));
  }
  rusage used{};
  ::getrusage(RUSAGE_SELF, &used);
  const double millions = static_cast<double>(entries) / 1e6;
  fmt::print("\nkernels      {}\nthreads      {}\n", estimate.kernels, estimate.threads);
  fmt::print("written      {} entries, in tables of wins and of losses\n", entries);
  fmt::print("speed        {:.1f} million entries a second, {:.1f} a CPU second\n", millions / total.wall,
             millions / total.cpu);
  const double serial = threads.serial_seconds(total.wall);
  fmt::print("serial       {:.2f} s outside loops\n", serial);
  for (std::size_t i = 0; i < ThreadEstimate::thread_counts.size(); ++i)
    fmt::print("simulated    {:.1f} s on {} threads\n", serial + threads.loop_seconds(i),
               ThreadEstimate::thread_counts[i]);
  fmt::print("peak memory  {}, estimated at {}\n", describe_bytes(used.ru_maxrss * 1024),
             describe_bytes(estimate.memory));
  fmt::print("on disk      {}, estimated at {}\n", describe_bytes(bytes),
             describe_bytes(estimate.disk_final));
}

int run(const Arguments& arguments) {
  const Game game = choose_game(arguments.text("--game").value_or("nine-mens-morris")).game;
  const auto depths =
      std::ranges::find(depths_names, arguments.text("--depths").value_or("all")) - depths_names.begin();
  if (depths == std::ssize(depths_names)) throw InputError(usage);
  const SolveOptions options{.depths = static_cast<Depths>(depths),
                             .up_to = arguments.number("--up-to", min_pieces, max_pieces),
                             .ranks = arguments.text("--ranks") == "yes"};
  const Job job{.threads = arguments.number("--threads", 1, max_threads).value_or(0)};
  const Folder folder(game, arguments.required("--db"));
  if (!folder.list().empty())
    throw InputError(fmt::format("{} has tables already; give an empty folder", folder.path().string()));

  const bool counts_traffic = arguments.text("--traffic") == "yes";
  const Kernels& kernels = counts_traffic ? MemoryTraffic::counting(choose_kernels()) : choose_kernels();
  ThreadEstimate threads;  // NOLINT(misc-const-correctness): the loops report to it
  StepTimer timer(folder.index());
  const SolveCost estimate = solve(
      folder, options, job, {.kernels = &kernels, .on_step = [&](const Step& step) { timer.notice(step); }});
  print_summary(folder, timer.finish(), estimate, threads);
  if (counts_traffic)
    fmt::print("traffic      {} to and from memory\n", describe_bytes(MemoryTraffic::bytes()));
  return 0;
}

}  // namespace
}  // namespace morris::bench

int main(int argc, char** argv) {
  using namespace morris::bench;
  return exit_code_of([&] {
    return run(Arguments(
        argc, argv, {"--game", "--depths", "--ranks", "--up-to", "--threads", "--traffic", "--db"}, usage));
  });
}
