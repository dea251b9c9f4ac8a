#include "solver/kernels/link_plan.hpp"

#include <algorithm>

namespace morris {

LinkPlan plan_link(const Renaming& renaming, const VectorShape& shape) {
  const int variables = std::max({renaming.target_variables, renaming.source_variables, shape.variables});
  LinkPlan plan;
  plan.variables = static_cast<std::uint8_t>(variables);
  plan.source_zeros = plan.target_zeros = Column::below(variables);

  // Pairing the zeros of the two rows completes the renaming to a permutation.
  std::array<std::uint8_t, max_points> occupant{};
  const auto put = [&](std::uint8_t variable, std::uint8_t place) {
    plan.place_of[variable] = place;
    occupant[place] = variable;
  };
  for (const std::uint8_t variable : Column::below(renaming.target_variables)) {
    const std::uint8_t place = renaming.source_of[variable];
    if (place == Renaming::absent) continue;
    put(variable, place);
    plan.source_zeros &= ~Column::of(place);
    plan.target_zeros &= ~Column::of(variable);
  }
  for (auto waiting = plan.target_zeros.begin(), spare = plan.source_zeros.begin();
       waiting != Column::end() && spare != Column::end(); ++waiting, ++spare) {
    put(*waiting, *spare);
  }

  // Each swap brings one variable into its class for good, in exchange for one that does not belong there.
  const auto belongs = [&](int variable, int place) {
    return variable < shape.variables && place < shape.variables &&
           shape.classes[variable] == shape.classes[place];
  };
  for (const std::uint8_t variable : Column::below(shape.variables)) {
    const std::uint8_t from = plan.place_of[variable];
    if (belongs(variable, from)) continue;
    std::uint8_t to = from;
    for (const std::uint8_t place : Column::below(shape.variables)) {
      if (!belongs(variable, place) || belongs(occupant[place], place)) continue;
      const bool settles_both =
          from < shape.variables ? belongs(occupant[place], from) : occupant[place] >= shape.variables;
      if (to == from || settles_both) to = place;
    }
    plan.swaps[plan.swap_count++] = {std::min(from, to), std::max(from, to)};
    put(occupant[to], from);
    put(variable, to);
  }
  return plan;
}

}  // namespace morris
