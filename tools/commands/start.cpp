// What a double click runs.
#include <fmt/format.h>

#include "morris/play.hpp"
#include "morris/solve.hpp"
#include "platform/program/program.hpp"
#include "tools/cli/io/input.hpp"
#include "tools/cli/io/progress.hpp"
#include "tools/cli/reports/display.hpp"
#include "tools/commands/commands.hpp"
#include "tools/serve/hosts.hpp"
#include "tools/serve/site.hpp"

namespace morris {
namespace {

/// The solve that lets the computer play perfectly from the start. Empty if it can already, or if no solve
/// can add to this database.
std::optional<Remedy> solve_for_perfect_play(const Database& database) {
  try {
    check_perfect_play(database, database.game().start());
    return std::nullopt;
  } catch (const MissingTable&) {
    return remedy_for(database, SolveOptions{.depths = Depths::moving});
  }
}

void offer_tables(const Context& context) {
  const Database database = context.open_required();
  std::optional<Remedy> wanted = solve_for_perfect_play(database);
  if (!wanted) return;
  Progress progress;
  const Job job = progress.job(context.threads);
  wanted->options.planned = [&](const SolveCost& cost) {
    print(fmt::format("morris plays perfectly from tables, which it has to build once.\n\n{}\n\n",
                      printable(describe_cost(database, cost, thread_count(job)))));
  };
  try {
    wanted->options.dry_run = true;
    solve(database, wanted->options, job);
    print("You can stop at any time, by Ctrl-C or by closing the window, and go on later.\n");
    std::string answer = "?";
    while (answer != "y" && answer != "yes" && answer != "n" && answer != "no" && !answer.empty())
      answer = ask("Build them now? [y/N] ");
    if (answer.starts_with('y')) {
      wanted->options.dry_run = false;
      wanted->options.planned = nullptr;
      progress.restart();
      solve(database, wanted->options, job);
      progress.clear();
      return print(fmt::format("Built in {}.\n", describe_duration(progress.seconds())));
    }
  } catch (const SystemError& error) {
    progress.clear();
    flush_output();
    print_message(fmt::format("morris: {}", error.what()));
  }
  print("Without the tables you can play at every level but Perfect. Start morris again to build them.\n");
}

class Start final : public Command {
 public:
  Start() : Command("start", "Offer to build the tables for perfect play, and open the page in a browser") {
    help.examples = {"morris start", "morris start --game six-mens-morris"};
    options.number("--port", 0, 65535, port_,
                   fmt::format("The port; 0 picks a free one (default: {})", default_port));
    options.threads();
  }

  void run(const Context& context) override {
    offer_tables(context);
    serve_http(loopback, port_, Site(context, loopback), [](int port) {
      const std::string page = fmt::format("http://{}/", with_port(loopback, port));
      print(fmt::format("\n{} {}\nKeep this window open while you play. Ctrl-C stops morris.\n",
                        open_in_browser(page) ? "Your browser is opening" : "Open this in a browser:", page));
      flush_output();
    });
  }

 private:
  int port_ = default_port;
};

}  // namespace

std::unique_ptr<Command> start_command() { return std::make_unique<Start>(); }

}  // namespace morris
