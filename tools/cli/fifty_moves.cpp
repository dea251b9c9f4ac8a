#include "tools/cli/fifty_moves.hpp"

#include <fmt/format.h>

#include "morris/rules.hpp"
#include "tools/cli/remedy.hpp"

namespace morris {

std::string fifty_move_remark(const Context& context, const std::vector<Position>& positions) {
  const Context limited = context.with_move_limit(fifty_move_rule);
  std::string text = fmt::format(
      "A win of over {0} plies may be a draw under the 50-move rule. To find out, add --move-limit {0}.",
      fifty_move_rule);
  if (const auto remedy = remedy_for(limited.open(0), {.positions = positions}))
    text += '\n' + remedy_text(limited, *remedy).sentence("builds its tables");
  return text + '\n';
}

}  // namespace morris
