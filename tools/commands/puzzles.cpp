#include "morris/puzzles.hpp"

#include <fmt/format.h>

#include "morris/notation.hpp"
#include "morris/text.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/json.hpp"

namespace morris {
namespace {

constexpr std::uint64_t max_puzzles = 1'000'000;

std::string puzzles_text(const Game& game, const std::vector<Puzzle>& puzzles) {
  std::string text;
  std::string solutions = "Solutions\n\n";
  for (int number = 0; const Puzzle& puzzle : puzzles) {
    const Position& position = puzzle.position;
    const bool has_counters =
        position.hand(Color::white) + position.hand(Color::black) + position.clock() > 0;
    text += fmt::format("Puzzle {}: {}\n\n{}\n{}Position: {}\n\n", ++number, describe_task(puzzle),
                        draw_board(game, position), has_counters ? describe_turn(game, position) + '\n' : "",
                        to_text(game, position));
    solutions += fmt::format("Puzzle {}: {}\n", number, describe_solution(game, puzzle));
    if (puzzle.line.size() > 1) solutions += numbered_moves(game, puzzle.line) + '\n';
  }
  return text + solutions;
}

class Puzzles final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {
        "puzzles",
        "Find positions from play with exactly one winning or one saving move",
        {"morris puzzles --count 6 --max-plies 15", "morris puzzles --kind save --format html > sheet.html",
         "morris puzzles --count 100 --seed 7 --pgn > puzzles.pgn"}};
  }

  void declare(Options& options) override {
    options.number("--count", 1, max_puzzles, count_, "How many (default: 10)");
    options.number("--seed", 0, UINT64_MAX, seed_, "The same seed gives the same puzzles (default: 1)");
    options.choice("--kind", {puzzle_kind_names.begin(), puzzle_kind_names.end()}, kind_,
                   "One move wins, or one saves the draw (default: win)");
    options.number("--min-plies", 0, INT32_MAX, min_plies_,
                   "Only wins, or losses to avoid, at least this long");
    options.number("--max-plies", 0, INT32_MAX, max_plies_, "Only those at most this long");
    options.format({"text", "json", "pgn", "html"}, format_,
                   "JSON has an object a line, and HTML is a page to print (default: text)");
    options.threads();
  }

  void run(const Context& context) override {
    PuzzleOptions options{.kind = kind_ == "save" ? PuzzleKind::save : PuzzleKind::win};
    options.count = count_.value_or(options.count);
    options.seed = seed_.value_or(options.seed);
    if (min_plies_) options.min_plies = static_cast<int>(*min_plies_);
    if (max_plies_) options.max_plies = static_cast<int>(*max_plies_);
    const Database database = context.open_required(Database::default_cache_bytes);
    Progress progress;
    try {
      const std::vector<Puzzle> puzzles = find_puzzles(database, options, progress.job(context.threads));
      progress.clear();
      if (!puzzles.empty()) write(context.game, puzzles);
      if (puzzles.size() == options.count) return;
      print_message(fmt::format("morris: found only {} of {} puzzles: {} games in a row brought no new one",
                                format_count(puzzles.size()), format_count(options.count),
                                format_count(games_without_puzzle)));
    } catch (const MissingTable& error) {
      const auto [status, cause, remedy] = diagnose_whole_game(context, error);
      progress.clear();
      report_failure(
          {status, remedy ? cause + ". " + remedy->sentence("builds all that puzzles need") : cause});
    }
  }

 private:
  void write(const Game& game, const std::vector<Puzzle>& puzzles) const {
    if (format_ == "pgn") return print(printable(to_pgn(game, puzzles)));
    if (format_ == "html") return print(printable(to_html(game, puzzles)));
    if (format_ != "json") return print(puzzles_text(game, puzzles));
    for (const Puzzle& puzzle : puzzles) print(json::puzzle(game, puzzle) + '\n');
  }

  std::optional<std::uint64_t> count_;
  std::optional<std::uint64_t> seed_;
  std::string kind_;
  std::optional<std::uint64_t> min_plies_;
  std::optional<std::uint64_t> max_plies_;
  std::string format_;
};

}  // namespace

std::unique_ptr<Command> puzzles_command() { return std::make_unique<Puzzles>(); }

}  // namespace morris
