#include "morris/openings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "api/json.hpp"
#include "morris/notation.hpp"
#include "morris/text.hpp"
#include "tools/cli/io/csv.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/reports/remedy.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

constexpr std::uint64_t max_plies = 100;

std::string moves_text(const Game& game, const Opening& opening) {
  std::vector<std::string> words(opening.moves.size());
  std::ranges::transform(opening.moves, words.begin(), [&](Move move) { return to_text(game, move); });
  return fmt::format("{}", fmt::join(words, " "));
}

class Openings final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"openings",
            "Give the value of each position after the first few plies",
            {"morris openings --plies 3", "morris openings --plies 4 --format csv"}};
  }

  void declare(Options& options) override {
    options.number("--plies", 1, max_plies, plies_, "How many plies have been played");
    options.format({"table", "csv", "json"}, format_, "How to write it (default: table)");
  }

  void run(const Context& context) override {
    if (!plies_) throw InputError("openings needs --plies N");
    const Database database = context.open_required(Database::default_cache_bytes);
    try {
      if (format_ == "csv") return print_csv(database);
      format_ == "json" ? print_json(database) : print_table(database);
    } catch (const Error& error) {
      report_failure(explain(context, error, {context.game.start()}));
    }
  }

 private:
  void list(const Database& database, const std::function<void(const Opening&)>& visit) const {
    list_openings(database, plies_.value(), visit);
  }

  void print_table(const Database& database) const {
    std::array<std::uint64_t, 3> counts{};
    list(database, [&](const Opening& opening) {
      ++counts.at(static_cast<std::size_t>(opening.value.outcome));
      print(fmt::format("{:<{}} {}\n", moves_text(database.game(), opening), 3 * opening.moves.size() + 3,
                        describe(opening.value)));
    });
    const auto [losses, draws, wins] = counts;
    print(fmt::format(
        "\n{} positions, up to symmetry. For the side that has just moved, {} win, {} draw and {} lose.\n",
        format_count(wins + draws + losses), format_count(wins), format_count(draws), format_count(losses)));
  }

  void print_csv(const Database& database) const {
    CsvWriter csv({"moves", "value", "plies", to_capture_column(database.game())});
    list(database, [&](const Opening& opening) {
      csv.row(moves_text(database.game(), opening), to_text(opening.value.outcome), opening.value.plies,
              opening.value.to_capture);
    });
    csv.write_header();
  }

  /// Writes one array, an element at a time, since the openings may be too many to hold.
  void print_json(const Database& database) const {
    bool first = true;
    list(database, [&](const Opening& opening) {
      print(std::exchange(first, false) ? "[\n" : ",\n");
      print(json::opening(database.game(), opening));
    });
    print(first ? "[]\n" : "\n]\n");
  }

  std::optional<int> plies_;
  std::string format_ = "table";
};

}  // namespace

std::unique_ptr<Command> openings_command() { return std::make_unique<Openings>(); }

}  // namespace morris
