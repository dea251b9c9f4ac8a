#include "db/generate/solve.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "db/generate/folder_lock.hpp"
#include "db/generate/resources.hpp"
#include "db/generate/selection.hpp"
#include "db/verify/holdings.hpp"
#include "morris/database.hpp"
#include "morris/notation.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/subspaces.hpp"
#include "solver/parallel.hpp"
#include "solver/retrograde/solver.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scope.hpp"
#include "tools/cli/size_text.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

std::string describe_step(const Step& step) {
  const Layer& layer = step.layer;
  return fmt::format("{} {}, winner has {}, hands {} and {}", layer.marks == Marks::wins ? "win" : "loss",
                     step.content == Content::values ? "values" : "depths", layer.pieces, layer.winner_hand,
                     layer.loser_hand);
}

std::string describe_value(const Value& value, std::string_view side) {
  if (value.outcome == Outcome::draw) return "a draw";
  return fmt::format(
      "a {} for {}{}", value.outcome == Outcome::win ? "win" : "loss", side,
      value.plies ? fmt::format(" in {} {}", *value.plies, *value.plies == 1 ? "ply" : "plies") : "");
}

/// The subspaces in which a position's answer is looked up.
std::vector<Subspace> subspaces_for(const Game& game, const Position& position) {
  Subspace root = position.subspace();
  if (position.capture_pending()) root = subspace_of(after(position.sides(), game.moves(position).front()));
  if (!is_playable(game.definition(), root)) return {};
  return reachable_subspaces(game.definition(), {root});
}

class Solve final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"solve",
            "Build the tables",
            {"morris solve --depths none", "morris solve --up-to 6",
             "morris solve --game morabaraba --packed --dry-run",
             "morris solve --for 'black= white= black-hand=9 white-hand=7 turn=black'"}};
  }

  void declare(Options& options) override {
    options.choice("--depths", {"none", "moving", "all"}, depths_,
                   "Where to store depths (default: all; moving is enough for perfect play)");
    options.number("--up-to", min_pieces, max_pieces, up_to_,
                   "Only the moving phase, with at most N pieces a side");
    options.text("--for", "POSITION", position_text_, "Only what this position needs, whatever its hands");
    options.arguments("REST", position_rest_,
                      "The rest of the position, if it is given as several arguments");
    options.flag("--packed", packed_, "Leave out the tables that can be derived, as pack does");
    options.flag("--repair", repair_, "Only check every file, and rebuild those that are damaged or lost");
    options.threads();
    options.text("--memory", "SIZE", memory_, "The most memory to use, such as 4G");
    options.flag("--dry-run", dry_run_, "Only say what it would cost");
  }

  Exit run(const Context& context) override {
    const std::optional<Position> position = read_position(context.game);
    const std::uint64_t memory =
        std::min(available_memory(), memory_ ? parse_size("--memory", *memory_) : UINT64_MAX);
    const Kernels& kernels = choose_kernels();
    const Folder folder(context.game, context.database);
    const std::vector<Subspace> subspaces = choose_subspaces(context.game, position);

    if (repair_ && folder.list().empty()) {
      throw MissingTable(context.game.start().subspace(),
                         fmt::format("nothing is solved in {}", folder.path().string()));
    }

    // A folder that cannot be written may still turn out to be complete.
    std::optional<FolderLock> lock;
    if (!dry_run_ && (::access(folder.path().c_str(), W_OK) == 0 || errno == ENOENT))
      lock.emplace(folder.path());
    const Inventory inventory = take_inventory(folder, [&](const FileId& file) {
      return repair_ || (!dry_run_ && std::ranges::binary_search(subspaces, file.table.subspace));
    });
    const Schedule schedule =
        make_schedule(folder.definition(), inventory, wanted_files(folder, inventory, subspaces),
                      packed_ || (repair_ && inventory.is_packed()));
    if (!dry_run_ && !lock && !schedule.is_empty()) lock.emplace(folder.path());
    if (schedule.is_empty()) {
      say(fmt::format("Nothing to {} in {}.", repair_ ? "repair" : "solve", folder.path().string()));
    } else {
      check_resources(folder, schedule, kernels, memory);
      if (!dry_run_) carry_out(folder, inventory, schedule, kernels);
    }
    if (!dry_run_ && !repair_) print_result(context, position);
    return Exit::done;
  }

 private:
  [[nodiscard]] std::optional<Position> read_position(const Game& game) const {
    if ((position_text_ ? 1 : 0) + (up_to_ ? 1 : 0) + (repair_ ? 1 : 0) > 1)
      throw InputError("give only one of --up-to, --for and --repair");
    if (!position_text_) {
      if (!position_rest_.empty())
        throw InputError(fmt::format("solve does not expect '{}' (see --help)", position_rest_.front()));
      return std::nullopt;
    }
    std::string text = *position_text_;
    for (const std::string& word : position_rest_) text += " " + word;
    return parse_position(game, text);
  }

  [[nodiscard]] std::vector<Subspace> choose_subspaces(const Game& game,
                                                       const std::optional<Position>& position) const {
    if (repair_) return {};
    if (position) return subspaces_for(game, *position);
    return up_to_ ? endgames_up_to(game.definition(), *up_to_) : game.subspaces();
  }

  [[nodiscard]] std::vector<FileId> wanted_files(const Folder& folder, const Inventory& inventory,
                                                 const std::vector<Subspace>& subspaces) const {
    const Definition& game = folder.definition();
    std::vector<FileId> wanted = files_of(game, subspaces, depths_named(depths_));
    for (const auto& [file, cause] : inventory.damaged) {
      if (!repair_ && !std::ranges::binary_search(subspaces, file.table.subspace)) continue;
      print_message(fmt::format("{}; it will be rebuilt.", cause.what()));
      wanted.push_back(file);
    }
    for (const Gap& gap : repair_ ? Holdings(folder, std::nullopt).gaps : std::vector<Gap>()) {
      const Depths depths = gap.missing.content == Content::depths ? Depths::all : Depths::none;
      std::ranges::copy(files_of(game, reachable_subspaces(game, {gap.missing.table.subspace}), depths),
                        std::back_inserter(wanted));
    }
    return wanted;
  }

  /// The cost is the result of a dry run, and otherwise a message.
  void say(const std::string& text) const { dry_run_ ? print(printable(text) + "\n") : print_message(text); }

  void check_resources(const Folder& folder, const Schedule& schedule, const Kernels& kernels,
                       std::uint64_t memory) const {
    const auto need_with = [&](int threads) {
      return memory_needed(folder.definition(), folder.index(), schedule.steps, threads).total();
    };
    const int asked = thread_count();
    int threads = asked;
    if (need_with(1) <= memory) {
      while (need_with(threads) > memory) threads = threads * 3 / 4;
    }
    set_thread_count(threads);

    const DiskEstimate disk = estimate_disk(folder.index(), schedule);
    const std::uint64_t free_disk = available_disk(folder.path());
    say(fmt::format("{}: {} files to write in {}", folder.game().title(),
                    format_count(schedule.writes.size()), folder.path().string()));
    say(fmt::format("  memory  {}, of {} available", format_bytes(need_with(threads)), format_bytes(memory)));
    say(fmt::format(
        "  disk    about {}{}, of {} free", format_bytes(disk.peak),
        disk.final < disk.peak ? fmt::format(" on the way and {} at the end", format_bytes(disk.final)) : "",
        format_bytes(free_disk)));
    say(fmt::format("  time    about {} on {} thread{}{} ({} kernels)",
                    format_duration(std::max(0.1, estimate_seconds(folder.index(), schedule, kernels,
                                                                   std::min(threads, omp_get_num_procs())))),
                    threads, threads == 1 ? "" : "s", threads < asked ? ", to fit the memory" : "",
                    kernels.name));
    if (need_with(threads) > memory) {
      throw SystemError(fmt::format(
          "not enough memory: this needs {}, and {} is available. --depths none and --up-to need less.",
          format_bytes(need_with(1)), format_bytes(memory)));
    }
    if (disk.peak > free_disk) {
      throw SystemError(fmt::format(
          "not enough disk: this needs about {}, and {} is free. --packed, --depths and --up-to need less.",
          format_bytes(disk.peak), format_bytes(free_disk)));
    }
  }

  static void carry_out(const Folder& folder, const Inventory& inventory, const Schedule& schedule,
                        const Kernels& kernels) {
    Progress progress;
    const auto on_progress = [&](const Step& step, double share) {
      progress.update(share, describe_step(step));
    };
    const auto on_retry = [&](const WrongTable& wrong) {
      progress.clear();
      print_message(fmt::format("{}; trying once more.", wrong.what()));
    };
    run_schedule(folder, inventory, schedule,
                 {.kernels = &kernels, .on_progress = on_progress, .on_retry = on_retry});
    progress.clear();
    print_message(fmt::format("Solved in {}.", format_duration(progress.seconds())));
  }

  void print_result(const Context& context, const std::optional<Position>& position) const {
    if (up_to_)
      return print(fmt::format("The moving phase of {} is solved up to {} pieces a side.\n",
                               printable(context.game.title()), *up_to_));
    const Value value =
        Database(context.game, context.database).probe(position.value_or(context.game.start()));
    print(position ? fmt::format("The position is {}.\n", describe_value(value, "the side to move"))
                   : fmt::format("{} is {}.\n", printable(context.game.title()),
                                 describe_value(value, "the first player")));
  }

  std::string depths_ = "all";
  std::optional<std::uint64_t> up_to_;
  std::optional<std::string> position_text_;
  std::vector<std::string> position_rest_;
  std::optional<std::string> memory_;
  bool packed_ = false;
  bool repair_ = false;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> make_solve_command() { return std::make_unique<Solve>(); }

}  // namespace morris
