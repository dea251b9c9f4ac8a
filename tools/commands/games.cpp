#include <fmt/core.h>

#include <algorithm>

#include "db/generate/inventory.hpp"
#include "db/table/folder.hpp"
#include "solver/notation/decoding.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

std::string describe_rules(const Definition& game) {
  const Rules& rules = game.rules;
  const bool always_flies = rules.flying >= rules.pieces;
  std::string text = fmt::format(
      "{} points, {} lines of three, {} pieces each. {} {}.", game.board.size(), game.board.mills().size(),
      rules.pieces, rules.move_with_hand ? "Each turn, place a piece or" : "Place all the pieces, and then",
      always_flies ? "move one to any empty point" : "slide one along a line to the next point");
  if (rules.flying > 0 && !always_flies)
    text += fmt::format(" A side with {} pieces left flies to any empty point.", rules.flying);
  if (rules.row_wins) {
    text += " Three in a line win.";
  } else {
    text += fmt::format(
        " A mill takes an enemy piece that is in no mill{}. A side with two pieces left loses.",
        rules.take_from_mills ? ", or any if all are" : ", and may not be closed if there is none");
  }
  text += rules.blocked_draws ? " A side that cannot move draws." : " A side that cannot move loses.";
  if (rules.full_board_draws) text += " A full board is a draw.";
  return text;
}

std::string describe_tables(const Folder& folder) {
  const Inventory inventory = take_inventory(folder);
  const std::vector<Subspace> subspaces = folder.game().subspaces();
  const auto count_with = [&](Content content) {
    return std::ranges::count_if(subspaces, [&](const Subspace& subspace) {
      return inventory.find({{subspace, Marks::wins}, content}) != nullptr &&
             inventory.find({{subspace, Marks::losses}, content}) != nullptr;
    });
  };
  if (inventory.sound.empty() && inventory.damaged.empty()) return "Not solved.";
  const auto values = count_with(Content::values);
  return fmt::format(
      "{}: values for {} of {} subspaces, depths for {} ({}).{}",
      values == std::ssize(subspaces) ? "Solved" : "Partly solved", values, subspaces.size(),
      count_with(Content::depths), format_bytes(inventory.bytes()),
      inventory.damaged.empty() ? "" : fmt::format(" Damaged files: {}.", inventory.damaged.size()));
}

class Games final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"games",
            "List the games, their rules and what is solved here",
            {"morris games", "morris games --game achi"}};
  }

  void declare(Options& /*options*/) override {}

  Exit run(const Context& context) override {
    if (context.game_argument.empty()) {
      for (const std::string& name : Game::built_in_names()) show(Game::built_in(name), context);
    } else {
      show(context.game, context);
      print(draw_board(context.game, context.game.start()) + '\n');
    }
    print(printable(fmt::format("The database is {}\n", context.database.string())));
    return Exit::done;
  }

 private:
  static void show(const Game& game, const Context& context) {
    const std::string rules = describe_rules(game.definition());
    const std::vector<std::string_view> words = split(rules);
    print(printable(fmt::format("{}: {}\n{}{}\n\n", game.name(), game.title(),
                                wrap({words.begin(), words.end()}),
                                describe_tables(Folder(game, context.database)))));
  }
};

}  // namespace

std::unique_ptr<Command> games_command() { return std::make_unique<Games>(); }

}  // namespace morris
