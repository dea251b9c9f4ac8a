#include "tools/cli/remedy.hpp"

#include <fmt/core.h>

namespace morris {

std::string command_text(const Context& context, const std::string& name) {
  return fmt::format("morris {} --game {} --db {}", name, context.game.name(), context.database.string());
}

Remedy remedy_for(const Context& context, const Subspace& /*subspace*/) {
  return {command_text(context, "solve"), "minutes"};
}

std::string describe_missing(const Context& context, const MissingTable& error,
                             std::optional<Subspace> asked) {
  const Remedy remedy = remedy_for(context, asked.value_or(error.subspace()));
  return fmt::format("{}. This builds it, in {}:\n  {}", error.what(), remedy.cost, remedy.command);
}

std::string describe_damage(const Context& context, const DamagedTable& error) {
  return fmt::format("{}. This rebuilds what is damaged:\n  {}", error.what(),
                     command_text(context, "solve"));
}

}  // namespace morris
