#include <fmt/format.h>

#include "db/survey/summary.hpp"
#include "solver/game/subspaces.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/scope.hpp"
#include "tools/cli/summary_text.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

std::string comma_separated(const Subspace& s) {
  return fmt::format("{},{},{},{}", s.mover, s.other, s.mover_hand, s.other_hand);
}

class Stats final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"stats",
            "Count the wins, losses and draws of each subspace",
            {"morris stats --format csv", "morris stats --subspace 8,7,0,0 --histogram --examples"}};
  }

  void declare(Options& options) override {
    options.choice("--format", {"table", "csv", "json"}, format_, "How to write it (default: table)");
    options.flag("--histogram", histogram_, "Count the positions at each depth");
    options.flag("--examples", examples_, "Give a position for each longest win and loss");
    scope_.declare(options);
  }

  Exit run(const Context& context) override {
    if (format_ == "csv" && histogram_ && examples_) {
      throw InputError("a CSV file holds one table: give either --histogram or --examples");
    }
    const Folder folder(context.game, context.database);
    std::vector<Summary> summaries;
    for (const Subspace& subspace : scope_.subspaces(folder))
      summaries.push_back(summarise(folder, subspace));
    if (format_ == "table") {
      print_table(folder, summaries);
    } else if (format_ == "json") {
      print_json(folder, summaries);
    } else if (histogram_) {
      print_histogram_csv(summaries);
    } else {
      print_csv(folder, summaries);
    }
    if (!Totals(summaries).has_depths) {
      print_message("Where depths are not stored, the longest results are not known.");
    }
    return Exit::done;
  }

 private:
  void print_table(const Folder& folder, const std::vector<Summary>& summaries) const {
    static constexpr std::string_view columns = "{:<11}{:>16}{:>16}{:>16}{:>16}{:>13}{:>14}\n";
    const auto print_line = [](const std::string& name, const Totals& t) {
      const char* none = t.has_depths ? "-" : "?";
      print(fmt::format(columns, name, format_count(t.positions), format_count(t.wins),
                        format_count(t.losses), format_count(t.draws), number_or(t.longest_win, none),
                        number_or(t.longest_loss, none)));
    };
    print(fmt::format(columns, "subspace", "positions", "wins", "losses", "draws", "longest win",
                      "longest loss"));
    for (const Summary& summary : summaries) {
      print_line(to_string(summary.subspace), Totals(summary));
      for (const Results* results : {&summary.wins, &summary.losses}) {
        if (!examples_ || !results->longest_plies()) continue;
        print(fmt::format("  longest {}: {}\n", results->table.wins() ? "win" : "loss",
                          example_or(folder, *results, "", "")));
      }
      if (!histogram_) continue;
      for (const HistogramBar& bar : histogram_bars(summary)) {
        print(fmt::format("  {:<4} in {:<5}{:>12}\n", bar.value, bar.plies, format_count(bar.positions)));
      }
    }
    if (summaries.size() > 1) print_line("total", Totals(summaries));
    print(
        "\nPositions are counted up to symmetry. Results are for the side to move, and lengths are in "
        "plies.\n");
  }

  void print_csv(const Folder& folder, const std::vector<Summary>& summaries) const {
    print("mover,other,mover_hand,other_hand,positions,wins,losses,draws,longest_win,longest_loss");
    print(examples_ ? ",longest_win_example,longest_loss_example\n" : "\n");
    for (const Summary& summary : summaries) {
      const Totals t(summary);
      print(fmt::format("{},{},{},{},{},{},{}", comma_separated(summary.subspace), t.positions, t.wins,
                        t.losses, t.draws, number_or(t.longest_win, ""), number_or(t.longest_loss, "")));
      if (examples_) {
        print(fmt::format(",{},{}", example_or(folder, summary.wins, "\"", ""),
                          example_or(folder, summary.losses, "\"", "")));
      }
      print("\n");
    }
  }

  static void print_histogram_csv(const std::vector<Summary>& summaries) {
    print("mover,other,mover_hand,other_hand,value,plies,positions\n");
    for (const Summary& summary : summaries) {
      for (const HistogramBar& bar : histogram_bars(summary)) {
        print(fmt::format("{},{},{},{}\n", comma_separated(summary.subspace), bar.value, bar.plies,
                          bar.positions));
      }
    }
  }

  void print_json(const Folder& folder, const std::vector<Summary>& summaries) const {
    print(fmt::format(R"({{"game":"{}","total":{{{}}},"subspaces":[)", folder.game().name(),
                      json_fields(Totals(summaries))));
    for (const Summary& summary : summaries) {
      print(&summary == summaries.data() ? "\n" : ",\n");
      print(summary_json(folder, summary, {.histogram = histogram_, .examples = examples_}));
    }
    print("\n]}\n");
  }

  std::string format_ = "table";
  bool histogram_ = false;
  bool examples_ = false;
  Scope scope_;
};

}  // namespace

std::unique_ptr<Command> make_stats_command() { return std::make_unique<Stats>(); }

}  // namespace morris
