#include "tools/cli/fifty_moves.hpp"

#include "morris/rules.hpp"
#include "tools/cli/remedy.hpp"

namespace morris {

std::string fifty_move_remark(const Context& context, const std::vector<Position>& positions) {
  const Context limited = context.with_move_limit(fifty_move_rule);
  std::vector<Position> afresh;
  afresh.reserve(positions.size());
  // A clock past the limit would be refused, and the tables are the same at any.
  for (const Position& position : positions) afresh.push_back(position.without_history());
  const auto remedy = remedy_for(limited.open(0), {.positions = afresh});
  if (!remedy) return "";
  return remedy_text(limited, *remedy).sentence("builds the tables that tell what the 50-move rule draws") +
         '\n';
}

}  // namespace morris
