// Puzzles in words, as PGN, and as a page.
#include <fmt/format.h>

#include "morris/diagram.hpp"
#include "morris/notation.hpp"
#include "morris/puzzles.hpp"
#include "morris/record.hpp"
#include "morris/rules.hpp"

namespace morris {
namespace {

/// Four diagrams fill a sheet of A4 or Letter.
constexpr std::string_view style = R"(
body { font: 11pt/1.4 sans-serif; max-width: 180mm; margin: auto; padding: 0 4mm; color: #000; background: #fff; }
h1, h2 { font-size: 14pt; margin: 3mm 0; }
figure { display: inline-block; width: 50%; min-width: 80mm; margin: 4mm 0; text-align: center; break-inside: avoid; }
svg { width: 100%; height: auto; }
section { break-before: page; }
li { margin-bottom: 1.5mm; break-inside: avoid; }
span { white-space: nowrap; }
@media screen { section { margin-top: 100vh; } }
@page { margin: 12mm; }
)";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text)
    html += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  return html;
}

std::string_view fifty_move_warning(const Puzzle& puzzle) {
  return puzzle.may_outlast_fifty_moves ? ", unless the 50-move rule draws the game first" : "";
}

}  // namespace

std::string_view to_text(PuzzleKind kind) { return puzzle_kind_names.at(static_cast<std::size_t>(kind)); }

std::string describe_task(const Puzzle& puzzle) {
  const std::string_view side = describe(puzzle.position.turn());
  if (puzzle.kind == PuzzleKind::save) return fmt::format("{} to move and save the draw.", side);
  return fmt::format("{} to move and win{}{}.", side,
                     puzzle.plies ? " in " + describe_plies(*puzzle.plies) : "", fifty_move_warning(puzzle));
}

std::string describe_solution(const Game& game, const Puzzle& puzzle) {
  const std::string move = to_text(game, puzzle.line.at(0));
  if (puzzle.kind == PuzzleKind::win) return move + " wins.";
  return fmt::format("{} draws. Every other move loses{}{}.", move,
                     puzzle.plies ? ", within " + describe_plies(*puzzle.plies) : "",
                     fifty_move_warning(puzzle));
}

std::string to_pgn(const Game& game, std::span<const Puzzle> puzzles, std::size_t first_number) {
  std::string text;
  for (std::size_t number = first_number - 1; const Puzzle& puzzle : puzzles) {
    Record record{GameTree(puzzle.position)};
    ++number;
    record.tags = {{"Event", fmt::format("Puzzle {}", number)}, {"Round", std::to_string(number)}};
    record.notes = {Comment{describe_task(puzzle)}};
    for (const Move move : puzzle.line) record.play(game, move);
    record.moves.at(0).notes = {Glyph{"!"}};
    text += to_pgn(game, record) + '\n';
  }
  return text;
}

std::string to_html(const Game& game, std::span<const Puzzle> puzzles) {
  std::string figures;
  std::string solutions;
  for (int number = 0; const Puzzle& puzzle : puzzles) {
    figures += fmt::format("<figure><figcaption><b>{}.</b> {}</figcaption>\n{}</figure>", ++number,
                           describe_task(puzzle), to_svg(game, puzzle.position));
    solutions += "<li><b>" + describe_solution(game, puzzle) + "</b>";
    for (std::size_t ply = 0; ply < puzzle.line.size() && puzzle.line.size() > 1; ++ply) {
      solutions += fmt::format(" <span>{}{}</span>", ply % 2 == 0 ? fmt::format("{}. ", ply / 2 + 1) : "",
                               to_text(game, puzzle.line[ply]));
    }
    solutions += "</li>\n";
  }
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{0}</title>\n<style>{1}</style>\n"
      "<h1>{0}</h1>\n{2}\n<section>\n<h2>Solutions</h2>\n<ol>\n{3}</ol>\n</section>\n</html>\n",
      escaped("Puzzles: " + describe(game)), style, figures, solutions);
}

}  // namespace morris
