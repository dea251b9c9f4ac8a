#include "tools/cli/move_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

/// With the board, these fill a screen.
constexpr std::size_t most_ungrouped = 20;
constexpr std::size_t tries_shown = 5;
constexpr std::size_t line_width = 79;

struct Group {
  std::string value;
  std::vector<std::string> moves;
};

std::string paragraph(const Group& group) {
  std::string text;
  std::string line = fmt::format("  {}:", group.value);
  for (const std::string& move : group.moves) {
    if (line.size() + 1 + move.size() > line_width) text += std::exchange(line, "     ") + '\n';
    line += ' ' + move;
  }
  return text + line + '\n';
}

}  // namespace

std::string move_list(const Game& game, const std::vector<ScoredMove>& moves, Color mover) {
  std::string text;
  std::vector<Group> groups;
  for (std::size_t place = 0; place < moves.size(); ++place) {
    const std::string move = to_text(game, moves[place].move);
    const std::string value = describe_move(moves[place].value, mover);
    const std::optional<Try>& why = moves[place].tried;
    if (moves.size() <= most_ungrouped || (why && place < tries_shown)) {
      text += fmt::format("  {:<10} {}{}\n", move, value,
                          why ? fmt::format("; {}; chance {:.0f}%", describe(*why), 100 * why->chance) : "");
    } else if (const auto group = std::ranges::find(groups, value, &Group::value); group != groups.end()) {
      group->moves.push_back(move);
    } else {
      groups.push_back({value, {move}});
    }
  }
  for (const Group& group : groups) text += paragraph(group);
  return text;
}

}  // namespace morris
