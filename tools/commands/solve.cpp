#include "morris/solve.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/cli/scope.hpp"
#include "tools/cli/size_text.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

constexpr std::size_t start_cache_bytes = std::size_t{1} << 20;

std::string describe_value(const Value& value, std::string_view side) {
  if (value.outcome == Outcome::draw) return "a draw";
  return fmt::format("a {} for {}{}", to_text(value.outcome), side,
                     value.plies ? " in " + describe_plies(*value.plies) : "");
}

std::string describe_cost(const Database& database, const SolveCost& cost, int threads_asked) {
  const std::string at_the_end =
      cost.disk_final < cost.disk_peak
          ? fmt::format(" on the way and {} at the end", describe_bytes(cost.disk_final))
          : "";
  return fmt::format(
      "{}: {} files to write in {}\n"
      "  memory  {}, of {} available\n"
      "  disk    about {}{}, of {} free\n"
      "  time    about {} on {} thread{}{} ({} kernels)",
      describe(database.game()), format_count(cost.files), database.folder().string(),
      describe_bytes(cost.memory), describe_bytes(cost.memory_available), describe_bytes(cost.disk_peak),
      at_the_end, describe_bytes(cost.disk_available), describe_duration(std::max(0.1, cost.seconds)),
      cost.threads, cost.threads == 1 ? "" : "s", cost.threads < threads_asked ? ", to fit the memory" : "",
      cost.kernels);
}

class Solve final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"solve",
            "Build the tables",
            {"morris solve --depths none", "morris solve --up-to 6 --ranks",
             "morris solve --game morabaraba --packed --dry-run",
             "morris solve --for 'black= white= black-hand=9 white-hand=7 turn=black'"}};
  }

  void declare(Options& options) override {
    depths_.declare(options, "Where to store depths (default: all; moving is enough for perfect play)");
    options.flag("--ranks", ranks_, "Also find the best ending that each side can force in a draw");
    up_to_.declare(options);
    options.texts("--for", "POSITION", positions_,
                  "Only what this position needs, whatever its hands; may be repeated");
    options.arguments("REST", position_rest_,
                      "The rest of the position, if it is given as several arguments");
    options.flag("--hands", hands_, "Also every start with unequal hands, for stats --hands");
    options.flag("--packed", packed_, "Leave out the tables that can be derived, as pack does");
    options.flag("--repair", repair_, "Only check every file, and rebuild those that are damaged or lost");
    options.texts("--rebuild", "SUBSPACE", rebuild_,
                  "With --repair: this subspace too, and all that lead to it");
    options.threads();
    options.text("--memory", "SIZE", memory_, "The most memory to use, such as 4G");
    options.flag("--dry-run", dry_run_, "Only say what it would cost");
  }

  void run(const Context& context) override {
    SolveOptions options = read_options(context.game);
    const Database database = context.open_required(start_cache_bytes);
    if (const std::string caveat = caveat_of(context.game); !caveat.empty()) print_note(caveat);
    Progress progress;
    const Job job = progress.job(context.threads);
    options.planned = [&](const SolveCost& cost) {
      say(describe_cost(database, cost, thread_count(job)));
      progress.restart();
    };
    const SolveCost cost = solve(database, options, job);
    progress.clear();
    if (cost.files == 0) {
      say(fmt::format("Nothing to {} in {}.", repair_ ? "repair" : "solve", database.folder().string()));
    } else if (!dry_run_) {
      print_note(fmt::format("Solved in {}.", describe_duration(progress.seconds())));
    }
    if (!dry_run_ && !repair_) print_result(database, options);
  }

 private:
  [[nodiscard]] SolveOptions read_options(const Game& game) const {
    if (!positions_.empty() && (up_to_.value() || repair_))
      throw InputError("--for goes with neither --up-to nor --repair");
    if (hands_ && (up_to_.value() || repair_))
      throw InputError("--hands goes with neither --up-to nor --repair");
    if (!rebuild_.empty() && !repair_) throw InputError("--rebuild needs --repair");
    if (!position_rest_.empty() && positions_.empty())
      throw InputError(
          fmt::format("solve does not expect '{}' ({})", position_rest_.front(), help_hint(position_rest_)));
    if (!position_rest_.empty() && positions_.size() > 1)
      throw InputError("with several --for, put each position in quotes");
    SolveOptions options{.depths = depths_.value().value_or(Depths::all),
                         .up_to = up_to_.value(),
                         .packed = packed_,
                         .repair = repair_,
                         .dry_run = dry_run_,
                         .ranks = ranks_,
                         .hands = hands_};
    for (const std::string& first_word : positions_) {
      std::vector<std::string> words = position_rest_;
      words.insert(words.begin(), first_word);
      options.positions.push_back(parse_position(game, joined(words)));
    }
    for (const std::string& subspace : rebuild_) options.rebuild.push_back(parse_subspace(game, subspace));
    if (memory_) options.memory = parse_size("--memory", *memory_);
    return options;
  }

  /// The cost is the result of a dry run, and otherwise a message.
  void say(const std::string& text) const { dry_run_ ? print(printable(text) + "\n") : print_note(text); }

  static void print_result(const Database& database, const SolveOptions& options) {
    const std::string title = printable(describe(database.game()));
    if (options.up_to) {
      print(fmt::format("The moving phase of {} is solved up to {} pieces a side.\n", title, *options.up_to));
    } else if (options.positions.empty()) {
      print(fmt::format("{} is {}.\n", title,
                        describe_value(database.probe(database.game().start()), "the first player")));
    }
    if (options.hands) print('\n' + hands_grid(hand_values(database)));
    for (const Position& position : options.positions) {
      const Value value = database.probe(position, Detail::full);
      const std::string_view rule = describe(value.fifty_moves);
      print(fmt::format("The position is {}{}{}.\n", describe_value(value, "the side to move"),
                        rule.empty() ? "" : ", ", rule));
    }
  }

  DepthsOption depths_;
  UpToOption up_to_;
  std::vector<std::string> positions_;
  std::vector<std::string> position_rest_;
  std::vector<std::string> rebuild_;
  std::optional<std::string> memory_;
  bool ranks_ = false;
  bool hands_ = false;
  bool packed_ = false;
  bool repair_ = false;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace morris
