#include "morris/puzzles.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>

#include "api/json.hpp"
#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "platform/file.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/io/progress.hpp"
#include "tools/cli/reports/display.hpp"
#include "tools/cli/reports/remedy.hpp"
#include "tools/commands/commands.hpp"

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

/// Refuses a folder with files in it, which would mix two sets of puzzles or lose one. This comes before the
/// search, which may be long.
void check_empty(const std::filesystem::path& folder) {
  std::error_code error;
  if (folder.empty()) throw InputError("--to needs a folder");
  if (is_there(folder) && (!is_folder(folder) || !names_in(folder, error).empty() || error))
    throw InputError(fmt::format("--to needs a new or empty folder, and {} is neither", folder.string()));
}

void write_new_file(const std::filesystem::path& path, std::string_view text) {
  File::create_new(path).write(0, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

/// Each puzzle gets a file, since Sanmill imports only the first game of a file.
void write_a_file_each(const Game& game, std::span<const Puzzle> puzzles,
                       const std::filesystem::path& folder) {
  create_folder(folder);
  const std::size_t digits = std::to_string(puzzles.size()).size();
  for (std::size_t number = 1; number <= puzzles.size(); ++number) {
    write_new_file(folder / fmt::format("puzzle-{:0{}}.pgn", number, digits),
                   printable(to_pgn(game, puzzles.subspan(number - 1, 1), number)));
  }
  print_note(fmt::format("Wrote a file for each puzzle into {}.", folder.string()));
}

/// Says how to get the lengths and the lines that some of the puzzles lack.
void note_missing_depths(const Context& context, const Database& database, std::span<const Puzzle> puzzles) {
  const auto lacking = std::ranges::count_if(puzzles, [](const Puzzle& puzzle) { return !puzzle.plies; });
  if (lacking == 0 || rules_of(context.game).move_limit != 0) return;
  if (const auto remedy = remedy_for(database, SolveOptions{})) {
    print_note(fmt::format("morris: the stored depths give no length for {} of the puzzles. {}",
                           format_count(lacking),
                           remedy_text(context, *remedy).sentence("builds the others")));
  }
}

class Puzzles final : public Command {
 public:
  Puzzles() : Command("puzzles", "Find positions from play with exactly one winning or one saving move") {
    help.examples = {"morris puzzles --count 6 --max-plies 15",
                     "morris puzzles --kind save --format html > sheet.html",
                     "morris puzzles --count 100 --seed 7 --to puzzles"};
    options.number("--count", 1, max_puzzles, wanted_.count, "How many (default: 10)");
    options.number("--seed", 0, UINT64_MAX, wanted_.seed,
                   "The same seed gives the same puzzles (default: 1)");
    options.choice("--kind", puzzle_kind_names, wanted_.kind,
                   "One move wins, or one saves the draw (default: win)");
    options.number("--min-plies", 0, INT32_MAX, wanted_.min_plies,
                   "Only wins, or losses to avoid, at least this long");
    options.number("--max-plies", 0, INT32_MAX, wanted_.max_plies, "Only those at most this long");
    options.format({"text", "json", "pgn", "html"}, format_,
                   "JSON has an object a line, and HTML is a page to print (default: text)");
    options.text("--to", "DIR", folder_,
                 "Write a PGN file for each puzzle into this new folder, for Sanmill");
    options.threads();
  }

  void run(const Context& context) override {
    if (folder_ && !format_.empty() && format_ != "pgn")
      throw InputError("--to writes PGN, and no other format");
    if (folder_) check_empty(*folder_);
    const Database database = context.open_required(Database::default_cache_bytes);
    Progress progress;
    const std::vector<Puzzle> puzzles = find_puzzles(database, wanted_, progress.job(context.threads));
    progress.clear();
    const std::string gave_up =
        fmt::format("{} games in a row brought no new one", format_count(games_without_puzzle));
    if (puzzles.empty()) throw InputError(fmt::format("found no such puzzle: {}", gave_up));
    write(context.game, puzzles);
    flush_output();
    note_missing_depths(context, database, puzzles);
    if (puzzles.size() < wanted_.count) {
      print_message(fmt::format("morris: found only {} of {} puzzles: {}", format_count(puzzles.size()),
                                format_count(wanted_.count), gave_up));
    }
  }

 private:
  void write(const Game& game, const std::vector<Puzzle>& puzzles) const {
    if (folder_) return write_a_file_each(game, puzzles, *folder_);
    if (format_ == "pgn") return print(printable(to_pgn(game, puzzles)));
    if (format_ == "html") return print(printable(to_html(game, puzzles)));
    if (format_ != "json") return print(puzzles_text(game, puzzles));
    for (const Puzzle& puzzle : puzzles) print(json::puzzle(game, puzzle) + '\n');
  }

  PuzzleOptions wanted_;
  std::string format_;
  std::optional<std::string> folder_;
};

}  // namespace

std::unique_ptr<Command> puzzles_command() { return std::make_unique<Puzzles>(); }

}  // namespace morris
