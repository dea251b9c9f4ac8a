#include "tools/cli/reports/display.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "morris/board.hpp"
#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "tools/cli/io/output.hpp"

namespace morris {
namespace {

/// Characters are about twice as tall as wide, so these steps keep a square square.
constexpr int file_step = 4;
constexpr int rank_step = 2;

/// The lines of a drawing, from the bottom up.
using Canvas = std::vector<std::string>;

Coordinates cell_of(const Game& game, Point point) {
  const auto [file, rank] = coordinates(game, point);
  return {file * file_step, rank * rank_step};
}

void draw_line(Canvas& canvas, Coordinates from, Coordinates to) {
  const int across = to.x - from.x;
  const int up = to.y - from.y;
  const char slant = across * up > 0 ? '/' : '\\';
  const char stroke = up == 0 ? '-' : across == 0 ? '|' : slant;
  const int steps = std::abs(up == 0 ? across : up);
  for (int step = 1; step < steps; ++step) {
    char& cell = canvas[from.y + up * step / steps][from.x + across * step / steps];
    const bool crosses = stroke == slant && cell != ' ' && cell != stroke;
    cell = crosses ? 'X' : stroke;
  }
}

std::string with_coordinates(const Canvas& canvas) {
  std::string text;
  for (int row = static_cast<int>(canvas.size()) - 1; row >= 0; --row) {
    const std::string label = row % rank_step == 0 ? std::to_string(row / rank_step + 1) : "";
    text += fmt::format("{:>2}  {}", label, canvas[row]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  text += ' ';
  for (std::size_t file = 0; file * file_step < canvas[0].size(); ++file)
    text += fmt::format("{:>{}}", static_cast<char>('a' + file), file_step);
  return text + '\n';
}

/// So many moves, with the board above them, fill a screen.
constexpr std::size_t most_ungrouped = 20;
constexpr std::size_t tries_shown = 5;
constexpr std::size_t line_width = 79;

struct MoveGroup {
  std::string value;
  std::vector<std::string> moves;
};

std::string paragraph(const MoveGroup& group) {
  std::string text;
  std::string line = fmt::format("  {}:", group.value);
  for (const std::string& move : group.moves) {
    if (line.size() + 1 + move.size() > line_width) text += std::exchange(line, "     ") + '\n';
    line += ' ' + move;
  }
  return text + line + '\n';
}

}  // namespace

std::string draw_board(const Game& game, const Position& position) {
  Coordinates corner;
  for (int point = 0; point < game.point_count(); ++point) {
    const auto [x, y] = cell_of(game, point);
    corner = {std::max(corner.x, x), std::max(corner.y, y)};
  }
  Canvas canvas(corner.y + 1, std::string(corner.x + 1, ' '));
  for (int from = 0; from < game.point_count(); ++from) {
    for (const Point to : points_in(neighbours(game, from) & (bit(from) - 1)))
      draw_line(canvas, cell_of(game, from), cell_of(game, to));
  }
  for (int point = 0; point < game.point_count(); ++point) {
    const auto has = [&](Color color) { return (position.pieces(color) & bit(point)) != 0; };
    const auto [x, y] = cell_of(game, point);
    canvas[y][x] = has(Color::black) ? 'B' : has(Color::white) ? 'W' : '+';
  }
  return with_coordinates(canvas);
}

std::string hands_grid(const std::vector<Handicap>& handicaps) {
  std::string heading = "first \\ second";
  std::string rows;
  for (const auto& [first, second, value] : handicaps) {
    if (first == handicaps.front().first) heading += fmt::format("{:>12}", second);
    if (second == handicaps.front().second) rows += fmt::format("\n{:<14}", first);
    rows += fmt::format("{:>12}", describe(value));
  }
  return heading + rows +
         "\n\nEach side starts with so many pieces in hand. Results are for the first player.\n";
}

std::string numbered_moves(const Game& game, const std::vector<Move>& moves) {
  std::vector<std::string> words;
  words.reserve(moves.size());
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    words.push_back((ply % 2 == 0 ? fmt::format("{}. ", ply / 2 + 1) : "") + to_text(game, moves[ply]));
  }
  return wrap(words);
}

std::string move_list(const Game& game, const std::vector<ScoredMove>& moves, Color mover) {
  std::string text;
  std::vector<MoveGroup> groups;
  for (std::size_t place = 0; place < moves.size(); ++place) {
    const std::string move = to_text(game, moves[place].move);
    const std::string value = describe_move(moves[place].value, mover);
    const std::optional<Try>& why = moves[place].tried;
    if (moves.size() <= most_ungrouped || (moves.front().tried && why && place < tries_shown)) {
      text += fmt::format("  {:<10} {}{}\n", move, value,
                          why ? fmt::format("; {}; chance {:.0f}%", describe(*why), 100 * why->chance) : "");
    } else if (const auto group = std::ranges::find(groups, value, &MoveGroup::value);
               group != groups.end()) {
      group->moves.push_back(move);
    } else {
      groups.push_back({value, {move}});
    }
  }
  for (const MoveGroup& group : groups) text += paragraph(group);
  return text;
}

std::string describe_cost(const Database& database, const SolveCost& cost, int threads_asked) {
  const std::string at_the_end =
      cost.disk_final < cost.disk_peak
          ? fmt::format(" on the way and {} at the end", describe_bytes(cost.disk_final))
          : "";
  return fmt::format(
      "{}: {} files to write in {}\n"
      "  memory  {}, of {} available\n"
      "  disk    about {}{}, of {} free\n"
      "  time    about {} on {} thread{}{} ({} kernels)",
      describe(database.game()), format_count(cost.files), database.folder().string(),
      describe_bytes(cost.memory), describe_bytes(cost.memory_available), describe_bytes(cost.disk_peak),
      at_the_end, describe_bytes(cost.disk_available), describe_duration(std::max(0.1, cost.seconds)),
      cost.threads, cost.threads == 1 ? "" : "s", cost.threads < threads_asked ? ", to fit the memory" : "",
      cost.kernels);
}

}  // namespace morris
