#include "morris/openings.hpp"

#include <fmt/format.h>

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

constexpr std::uint64_t max_opening_plies = 100;

std::string moves_text(const Game& game, const Opening& opening) {
  std::string text;
  for (const Move move : opening.moves) text += (text.empty() ? "" : " ") + to_text(game, move);
  return text;
}

class Openings final : public Command {
 public:
  Openings() : Command("openings", "Give the value of each position after the first few plies") {
    help.examples = {"morris openings --plies 3", "morris openings --plies 4 --format csv"};
    options.number("--plies", 1, max_opening_plies, plies_, "How many plies have been played");
    options.format({"table", "csv", "json"}, format_, "How to write it (default: table)");
  }

  void run(const Context& context) override {
    if (plies_ == 0) throw InputError("openings needs --plies N");
    const Database database = context.open_required(Database::default_cache_bytes);
    try {
      if (format_ == "csv") return print_csv(database);
      format_ == "json" ? print_json(database) : print_table(database);
    } catch (const Error& error) {
      report_failure(explain(context, error, {context.game.start()}));
    }
  }

 private:
  void print_table(const Database& database) const {
    std::array<std::uint64_t, 3> counts{};
    list_openings(database, plies_, [&](const Opening& opening) {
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
    list_openings(database, plies_, [&](const Opening& opening) {
      csv.row(moves_text(database.game(), opening), to_text(opening.value.outcome), opening.value.plies,
              opening.value.to_capture);
    });
    csv.write_header();
  }

  /// Writes one array, an element at a time, since the openings may be too many to hold.
  void print_json(const Database& database) const {
    bool first = true;
    list_openings(database, plies_, [&](const Opening& opening) {
      print(std::exchange(first, false) ? "[\n" : ",\n");
      print(json::opening(database.game(), opening));
    });
    print(first ? "[]\n" : "\n]\n");
  }

  int plies_ = 0;
  std::string format_ = "table";
};

}  // namespace

std::unique_ptr<Command> openings_command() { return std::make_unique<Openings>(); }

}  // namespace morris
