#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "morris/board.hpp"
#include "morris/rules.hpp"
#include "morris/stats.hpp"
#include "morris/text.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

std::string describe_rules(const Game& game) {
  const Rules& rules = rules_of(game);
  const auto mills = std::ranges::count_if(lines(game), [](const Line& line) { return line.size() == 3; });
  const bool always_flies = rules.flying >= rules.pieces;
  std::string text = fmt::format(
      "{} points, {} lines of three, {} pieces each. {} {}.", game.point_count(), mills, rules.pieces,
      rules.move_with_hand ? "Each turn, place a piece or" : "Place all the pieces, and then",
      always_flies ? "move one to any empty point" : "slide one along a line to the next point");
  if (rules.flying > 0 && !always_flies)
    text += fmt::format(" A side with {} pieces left flies to any empty point.", rules.flying);
  if (rules.row_wins) {
    text += " Three in a line win.";
  } else {
    text +=
        fmt::format(" A mill takes an enemy piece that is in no mill{}. A side with two pieces left loses.",
                    rules.all_in_mills == AllInMills::take_any ? ", or any if all are"
                                                               : ", and may not be closed if there is none");
  }
  text += rules.blocked_draws ? " A side that cannot move draws." : " A side that cannot move loses.";
  if (rules.full_board_draws) text += " A full board is a draw.";
  return text;
}

std::string describe_tables(const Database& database) {
  const Contents contents = contents_of(database);
  const std::size_t subspaces = database.game().subspaces().size();
  if (contents.bytes == 0 && contents.damaged_files == 0) return "Not solved.";
  return fmt::format(
      "{}: values for {} of {} subspaces, depths for {}{} ({}).{}",
      contents.with_values == subspaces ? "Solved" : "Partly solved", contents.with_values, subspaces,
      contents.with_depths,
      contents.with_ranks == 0 ? "" : fmt::format(", ranks for {}", contents.with_ranks),
      describe_bytes(contents.bytes),
      contents.damaged_files == 0 ? "" : fmt::format(" Damaged files: {}.", contents.damaged_files));
}

class Games final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"games",
            "List the games, their rules and what is solved here",
            {"morris games", "morris games --game achi"}};
  }

  void declare(Options& /*options*/) override {}

  void run(const Context& context) override {
    if (context.game_argument.empty()) {
      for (const std::string& name : Game::built_in_names()) show(Game::built_in(name), context);
    } else {
      show(context.game, context);
      print(draw_board(context.game, context.game.start()) + '\n');
    }
    print(context.directory ? printable(fmt::format("The database is {}\n", context.directory->string()))
                            : fmt::format("There is {}\n", no_directory_message));
  }

 private:
  static void show(const Game& game, Context context) {
    context.game = game;
    std::istringstream rules(describe_rules(game));
    print(printable(fmt::format("{}: {}\n{}{}\n\n", game.name(), game.title(),
                                wrap({std::istream_iterator<std::string>(rules), {}}),
                                describe_tables(context.open(0)))));
  }
};

}  // namespace

std::unique_ptr<Command> games_command() { return std::make_unique<Games>(); }

}  // namespace morris
