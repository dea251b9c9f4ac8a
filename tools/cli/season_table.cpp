#include "tools/cli/season_table.hpp"

#include <fmt/format.h>

#include "tools/cli/output.hpp"

namespace morris {
namespace {

/// A spreadsheet would run a name that starts like a formula, and make a number or a date of one that starts
/// with a digit. An apostrophe keeps it text.
std::string text_cell(const std::string& name) {
  const bool is_at_risk =
      std::string_view("=+-@.0123456789").find(fold(name).substr(0, 1)) != std::string_view::npos;
  std::string cell = is_at_risk ? "\"'" : "\"";
  for (const char c : printable(name)) cell += c == '"' ? "\"\"" : std::string(1, c);
  return cell + '"';
}

}  // namespace

std::string season_table(std::span<const PlayerTotals> players) {
  // The name comes last, since no width suits every script.
  constexpr auto columns = "{:>5} {:>5} {:>5} {:>5} {:>6} {:>8} {:>11} {:>8}  {}\n";
  std::string text = fmt::format(columns, "games", "won", "drawn", "lost", "moves", "mistakes", "missed wins",
                                 "accuracy", "player");
  for (const PlayerTotals& p : players) {
    const std::optional<double> accuracy = p.accuracy();
    text +=
        fmt::format(columns, p.games, p.wins, p.draws, p.losses, p.moves, p.mistakes, p.missed_wins,
                    accuracy ? fmt::format("{:.1f}%", 100 * *accuracy) : "-",
                    printable(p.name) + (p.unjudged == 0 ? "" : fmt::format(" ({} not judged)", p.unjudged)));
  }
  return text;
}

std::string season_csv(std::span<const PlayerTotals> players) {
  std::string text = "player,games,wins,draws,losses,moves,mistakes,missed_wins,accuracy,unjudged\n";
  for (const PlayerTotals& p : players) {
    const std::optional<double> accuracy = p.accuracy();
    text += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", text_cell(p.name), p.games, p.wins, p.draws,
                        p.losses, p.moves, p.mistakes, p.missed_wins,
                        accuracy ? fmt::format("{:.4f}", *accuracy) : "", p.unjudged);
  }
  return text;
}

}  // namespace morris
